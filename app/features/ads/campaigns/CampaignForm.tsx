import { historyUrl } from "~/features/history/history";
import type { FormState } from "~/lib/input/form";
import { Note } from "~/ui/Card";
import { Fields, InputField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { PAGE_SLOTS, SLOT_LABELS } from "../ad";
import { CAMPAIGN_LABELS, CAMPAIGN_MESSAGES, CAMPAIGN_WORDS } from "./campaign";
import { CAMPAIGN_FIELDS, OVERBOOK_FIELD, type CampaignValues } from "./campaign-form";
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
}

export function CampaignForm({ kind, id = "", state, isInventoryKnown }: CampaignFormProps) {
  const form = useTypedForm(CAMPAIGN_FIELDS, state, CAMPAIGN_WORDS);
  const { start, errors, field } = form;
  return (
    <EditDialog
      form={form}
      {...KINDS[kind]}
      failure={kind === "edit" ? CAMPAIGN_MESSAGES.updateFailed : "Kampanya eklenemedi"}
      historyUrl={kind === "edit" ? historyUrl(id) : undefined}
    >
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
        <InputField {...field("name")} aria-required />
        <InputField {...field("advertiser")} aria-required />
      </Fields>
      <Fields columns>
        <InputField {...field("startsAt")} type="date" aria-required />
        <InputField {...field("endsAt")} type="date" hint="Bu gün dahildir." aria-required />
      </Fields>
      <fieldset className={styles.slots}>
        <legend>{CAMPAIGN_LABELS.slots}</legend>
        {PAGE_SLOTS.map((slot) => (
          <label key={slot} className={styles.check}>
            <input
              type="checkbox"
              name="slots"
              value={slot}
              defaultChecked={start.values.slots.includes(slot)}
            />
            {SLOT_LABELS[slot]}
          </label>
        ))}
        {errors.slots && <p>{errors.slots}</p>}
      </fieldset>
      <Fields columns>
        <InputField
          {...field("goalImpressions")}
          inputMode="numeric"
          hint="Günlere eşit dağıtılır. Boşsa artan yeri öteki reklamlarla paylaşır."
        />
        <InputField {...field("price")} inputMode="decimal" hint="İsteğe bağlı. Reklamveren görmez." />
      </Fields>
      {!isInventoryKnown && <Note>{UNKNOWN_INVENTORY}</Note>}
    </EditDialog>
  );
}
