import type { FormOutcome, FormState } from "~/lib/input/form-state";
import { Note } from "~/ui/Card";
import { Fields, InputField } from "~/ui/Field";
import { EditForm, FormMessages } from "~/ui/panel/EditForm";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import { PAGE_SLOTS, SLOT_LABELS } from "../ad";
import { CAMPAIGN_LABELS, CAMPAIGN_WORDS } from "./campaign";
import { OVERBOOK_FIELD, readCampaignForm, type CampaignValues } from "./campaign-form";
import styles from "./Campaigns.module.css";
import { UNKNOWN_INVENTORY } from "./MoneyCards";

const KINDS = {
  new: { title: "Yeni Kampanya", submitLabel: "Kampanyayı Ekle" },
  edit: { title: "Kampanyayı Düzenle", submitLabel: "Güncelle" },
  copy: { title: "Sonraki Ay İçin Kopyala", submitLabel: "Kopyayı Ekle" },
};

interface CampaignFormProps {
  kind: keyof typeof KINDS;
  id?: string;
  state: FormState<CampaignValues>;
  isInventoryKnown: boolean;
  outcome?: FormOutcome<CampaignValues>;
}

export function CampaignForm({ kind, id, state, isInventoryKnown, outcome }: CampaignFormProps) {
  const { defaults, values, formProps } = useTypedValues(state, readCampaignForm, outcome);
  const errors = outcome?.fields ?? {};
  const text = (name: Exclude<keyof CampaignValues, "slots">) => ({
    name,
    label: CAMPAIGN_LABELS[name],
    defaultValue: defaults[name],
    error: errors[name],
    autoComplete: "off",
  });

  return (
    <EditForm {...KINDS[kind]} itemId={kind === "edit" ? id : undefined} {...formProps}>
      <FormMessages start={formProps.start} values={values} outcome={outcome} words={CAMPAIGN_WORDS} />
      {errors[OVERBOOK_FIELD] && (
        <label className={styles.check}>
          <input type="checkbox" name={OVERBOOK_FIELD} />
          Yine de kaydet
        </label>
      )}
      {kind === "copy" && (
        <Note>Reklamları da kopyalanır; sayıları ve reklamveren bağlantısı kopyalanmaz.</Note>
      )}
      <Fields columns>
        <InputField {...text("name")} aria-required />
        <InputField {...text("advertiser")} aria-required />
      </Fields>
      <Fields columns>
        <InputField {...text("startsAt")} type="date" aria-required />
        <InputField {...text("endsAt")} type="date" hint="Bu gün dahildir." aria-required />
      </Fields>
      <fieldset className={styles.slots}>
        <legend>{CAMPAIGN_LABELS.slots}</legend>
        {PAGE_SLOTS.map((slot) => (
          <label key={slot} className={styles.check}>
            <input
              type="checkbox"
              name="slots"
              value={slot}
              defaultChecked={defaults.slots.split(",").includes(slot)}
            />
            {SLOT_LABELS[slot]}
          </label>
        ))}
        {errors.slots && <p>{errors.slots}</p>}
      </fieldset>
      <Fields columns>
        <InputField
          {...text("goalImpressions")}
          inputMode="numeric"
          hint="Günlere eşit dağıtılır. Boşsa artan yeri öteki reklamlarla paylaşır."
        />
        <InputField {...text("price")} inputMode="decimal" hint="İsteğe bağlı. Reklamveren görmez." />
      </Fields>
      {!isInventoryKnown && <Note>{UNKNOWN_INVENTORY}</Note>}
    </EditForm>
  );
}
