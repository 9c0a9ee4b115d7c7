import { Link } from "react-router";
import { historyUrl } from "~/features/history/history";
import { readersOf } from "~/features/items/form";
import { wordsOf } from "~/features/items/words";
import { renewalUrl } from "~/lib/http/screens";
import { textOf, type FormState, type ValuesOf } from "~/lib/input/form";
import type { FieldWords } from "~/lib/input/format";
import { Alert } from "~/ui/Alert";
import { Note } from "~/ui/Card";
import { Fields, InputField, Options, SelectField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { PAGE_SLOTS, SLOT_LABELS } from "../ad";
import {
  CAMPAIGN_FIELDS,
  CAMPAIGN_LABELS,
  CAMPAIGN_MESSAGES,
  DEAL_LABELS,
  RENEW_LABEL,
  usualNameOf,
  type Deal,
} from "./campaign";
import styles from "./Campaigns.module.css";

/** Reads a share or a goal only if that deal is chosen, because the hidden field may still hold a value. */
const numberOf = (deal: Deal) => (form: FormData, name: string) =>
  textOf(form, "deal") === deal ? textOf(form, name) : "";

export const CAMPAIGN_FORM = {
  ...readersOf(CAMPAIGN_FIELDS),
  // A campaign is paused by a button on its screen, so this form leaves that field alone.
  isPaused: () => undefined,
  deal: textOf,
  sharePercent: numberOf("share"),
  goalImpressions: numberOf("goal"),
};

export type CampaignValues = ValuesOf<typeof CAMPAIGN_FORM>;

const CAMPAIGN_WORDS: FieldWords = {
  labels: CAMPAIGN_LABELS,
  describe: (name, value) =>
    name === "deal" ? DEAL_LABELS[value as Deal] : wordsOf(CAMPAIGN_FIELDS).describe(name, value),
};

/** The checkbox by which the operator saves in spite of a warning, such as that of overbooking. */
export const OVERBOOK_FIELD = "overbook";

/** Warns of dates that are moved into the past, or after the campaign has ended. `base` is what is stored. */
export function warningOfDays({ startsAt, endsAt }: CampaignValues, today: string, base?: CampaignValues) {
  if (base && base.endsAt < today && (startsAt !== base.startsAt || endsAt !== base.endsAt))
    return `Biten bir kampanyanın tarihleri değişince aynı anlaşma aynı ücretle sürer. Yeni bir dönem sattıysanız eski tarihleri bırakıp '${RENEW_LABEL}'yi kullanın.`;
  if (endsAt && endsAt < today && endsAt !== base?.endsAt)
    return "Bitiş günü geçmişte; kampanya gösterilmeyecek.";
  if (startsAt && startsAt < today && startsAt !== base?.startsAt)
    return "Başlangıç günü geçmişte. Geçen günlerde gösterim yapılamaz; hedefi varsa kampanya geriden başlar.";
}

const OPTIONAL = "İsteğe bağlı";

const KINDS = {
  new: { title: "Yeni Kampanya Ekle", submitLabel: "Kampanyayı Ekle" },
  edit: { title: "Kampanyayı Düzenle", submitLabel: "Kampanyayı Güncelle" },
  renew: { title: "Kampanyayı Yenile", submitLabel: "Yeni Dönemi Ekle" },
};

const DEAL_NOTES: Record<Deal, string> = {
  share: "Payını herkesten önce alır. %100, alanın tamamıdır.",
  goal: "Gösterimler günlere dağıtılır; hedefe ulaşınca durur.",
  rest: "Ötekilerden artanı alır; yer kalmazsa hiç çıkmaz.",
};

interface CampaignFormProps {
  kind: keyof typeof KINDS;
  id?: string;
  state: FormState<CampaignValues>;
  today: string;
  isOver: boolean;
}

export function CampaignForm({ kind, id = "", state, today, isOver }: CampaignFormProps) {
  const form = useTypedForm(CAMPAIGN_FORM, state, CAMPAIGN_WORDS);
  const { start, values, errors, field, flag } = form;
  const namePlaceholder = values.advertiser ? usualNameOf(values) : OPTIONAL;
  return (
    <EditDialog
      form={form}
      {...KINDS[kind]}
      className={styles.form}
      failure={kind === "edit" ? CAMPAIGN_MESSAGES.updateFailed : "Kampanya eklenemedi"}
      historyUrl={kind === "edit" ? historyUrl(id) : undefined}
    >
      {errors[OVERBOOK_FIELD] && (
        <label className={styles.check}>
          <input type="checkbox" name={OVERBOOK_FIELD} />
          Yine de kaydet
        </label>
      )}
      {kind === "renew" && <Note>Aynı reklamverenin reklamları ve bağlantısı aktarılır.</Note>}
      {kind === "edit" && isOver && (
        <Note>
          Bu kampanya bitti. Yeni bir dönem için: <Link to={renewalUrl(id)}>{RENEW_LABEL}</Link>
        </Note>
      )}
      <Fields columns>
        <InputField {...field("advertiser")} aria-required />
        <InputField {...field("name")} placeholder={kind === "edit" ? undefined : namePlaceholder} />
      </Fields>
      <Fields columns>
        <InputField {...field("startsAt")} type="date" aria-required />
        <InputField {...field("endsAt")} type="date" hint="O gün dahil." aria-required />
      </Fields>
      <Alert tone="warning">{warningOfDays(values, today, kind === "edit" ? start.base : undefined)}</Alert>
      <div className={styles.deal}>
        <Fields columns>
          <SelectField {...field("deal")}>
            <Options labels={DEAL_LABELS} />
          </SelectField>
          <div className={styles.share}>
            <InputField {...field("sharePercent")} inputMode="numeric" aria-required />
          </div>
          <div className={styles.goal}>
            <InputField {...field("goalImpressions")} inputMode="numeric" aria-required />
          </div>
        </Fields>
        {Object.entries(DEAL_NOTES).map(([deal, note]) => (
          <div key={deal} className={styles[deal]}>
            <Note>{note}</Note>
          </div>
        ))}
      </div>
      <Fields columns>
        <InputField
          {...field("price")}
          inputMode="decimal"
          placeholder={OPTIONAL}
          hint={kind === "edit" ? "Uzatırsanız toplamı yazın." : undefined}
        />
        <div className={styles.besideField}>
          <SwitchField {...flag("isPaid")} />
        </div>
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
      <div className={styles.splashOnly}>
        <InputField {...field("maxDailySplashes")} inputMode="numeric" placeholder="Sınırsız" />
      </div>
    </EditDialog>
  );
}
