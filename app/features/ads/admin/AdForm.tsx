import { historyUrl } from "~/features/history/history";
import { readersOf, type Typed } from "~/features/items/form";
import { wordsOf } from "~/features/items/words";
import { warningOfMark, type Mark } from "~/features/links/mark";
import type { FormState } from "~/lib/input/form";
import { isShowable } from "~/lib/input/pictures";
import { Note } from "~/ui/Card";
import { Fields, InputField, Options, SelectField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useMixedContentWarning } from "~/ui/panel/panel";
import { PictureField } from "~/ui/panel/PictureField";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { AD_FIELDS, AD_SIZES_PX, AD_TYPE_LABELS, type AdType } from "../ad";
import { AD_ALERTS, AD_LABELS, AD_SIZES_TEXT } from "../labels";
import styles from "./AdForm.module.css";

export const AD_FORM = readersOf(AD_FIELDS);

interface AdFormProps {
  id?: string;
  state: FormState<Typed<typeof AD_FIELDS>>;
  /** Names by id. */
  campaigns: Record<string, string>;
  mark?: Mark;
}

function Preview({ type, address }: { type: AdType; address: string }) {
  const { width, height } = AD_SIZES_PX[type];
  const hasPicture = isShowable(address);
  return (
    <figure className={styles.preview}>
      <div style={{ width, aspectRatio: `${width} / ${height}` }}>
        {hasPicture && <img key={address} src={address} alt="Reklam önizlemesi" suppressHydrationWarning />}
        <p>{hasPicture ? "Resim açılamadı" : "Resmi olmayan reklam kaydedilir ama gösterilmez"}</p>
      </div>
      <figcaption>
        <Note>{AD_SIZES_TEXT}</Note>
      </figcaption>
    </figure>
  );
}

export function AdForm({ id, state, campaigns, mark }: AdFormProps) {
  const form = useTypedForm(AD_FORM, state, wordsOf(AD_FIELDS, { nameOfId: (id) => campaigns[id] }));
  const { start, values, field } = form;
  const warningFor = useMixedContentWarning();

  return (
    <EditDialog
      form={form}
      title={id ? "Reklamı Düzenle" : "Yeni Reklam Ekle"}
      submitLabel={id ? "Reklamı Güncelle" : "Reklamı Ekle"}
      failure={id ? AD_ALERTS.updateFailed : AD_ALERTS.addFailed}
      historyUrl={id && historyUrl(id)}
      hasPreview
      className={styles.form}
    >
      <div className={styles.naming}>
        <InputField {...field("name")} aria-required />
        <SelectField {...field("adType")}>
          <Options labels={AD_TYPE_LABELS} />
        </SelectField>
      </div>
      <InputField {...field("href")} inputMode="url" placeholder="https://" aria-required />
      {Object.keys(campaigns).length > 0 && (
        <SelectField
          {...field("campaignId")}
          hint="Kampanyadaki reklam yalnızca onun tarihlerinde ve alanlarında çıkar."
        >
          <Options labels={{ "": "Kampanyasız", ...campaigns }} />
        </SelectField>
      )}
      <div>
        <SwitchField
          name="isActive"
          label="Reklamı aktif olarak göster"
          defaultChecked={start.values.isActive}
        />
        <div className={styles.squareOnly}>
          <SwitchField
            name="isSplash"
            label="Splash reklamı olarak işaretle"
            defaultChecked={start.values.isSplash}
          />
          <div className={styles.splashOnly}>
            <SwitchField name="isInGrid" label={AD_LABELS.isInGrid} defaultChecked={start.values.isInGrid} />
          </div>
        </div>
      </div>
      <Fields columns>
        <InputField {...field("startsAt")} type="date" hint="Boşsa hemen başlar." />
        <InputField {...field("endsAt")} type="date" hint="Bitiş günü dahildir. Boşsa süresizdir." />
      </Fields>
      <Fields columns>
        <InputField
          {...field("weight")}
          inputMode="numeric"
          hint={`1–${AD_FIELDS.weight.max}. Ağırlığı 2 olan, 1 olanın iki katı çıkar.`}
        />
        <InputField
          {...field("maxImpressions")}
          inputMode="numeric"
          hint="Bu sayıda durur. Boşsa sınırsızdır."
        />
      </Fields>
      <InputField
        {...field("imageUrl")}
        warning={
          warningFor(values.imageUrl) ?? warningOfMark(mark, values.imageUrl === state.values.imageUrl)
        }
        inputMode="url"
        placeholder="https://"
      />
      <PictureField form={form} label="Resim Yükle" />
      <Preview
        type={values.adType === "square" ? "square" : "horizontal"}
        address={form.chosenPicture ?? values.imageUrl.trim()}
      />
    </EditDialog>
  );
}
