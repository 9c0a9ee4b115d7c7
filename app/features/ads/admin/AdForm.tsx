import { useState } from "react";
import { warningOfMark, type Mark } from "~/features/links/mark";
import type { FormOutcome, FormState } from "~/lib/input/form-state";
import type { FieldWords } from "~/lib/input/format";
import { isShowable } from "~/lib/input/pictures";
import { Note } from "~/ui/Card";
import { Fields, InputField, Options, SelectField } from "~/ui/Field";
import { EditForm, FormMessages } from "~/ui/panel/EditForm";
import { useMixedContentWarning } from "~/ui/panel/panel";
import { PictureField } from "~/ui/panel/PictureField";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import { SwitchField } from "~/ui/Switch";
import { AD_SIZES_PX, AD_TYPES, MAX_WEIGHT, type AdType } from "../ad";
import { AD_LABELS, AD_TYPE_LABELS, AD_WORDS, sizeText } from "../labels";
import { readAdForm, type AdValues } from "./ad-form";
import styles from "./AdForm.module.css";

interface AdFormProps {
  id?: string;
  state: FormState<AdValues>;
  outcome?: FormOutcome<AdValues>;
  /** Their names, by id. */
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
        <Note>{AD_TYPES.map(sizeText).join(" · ")}</Note>
      </figcaption>
    </figure>
  );
}

export function AdForm({ id, state, outcome, campaigns, mark }: AdFormProps) {
  const { defaults, values, formProps } = useTypedValues(state, readAdForm, outcome);
  const [chosenFile, setChosenFile] = useState<string>();
  const warningFor = useMixedContentWarning();
  const errors = outcome?.fields ?? {};
  const text = (name: Exclude<keyof AdValues, "isActive" | "isSplash">) => ({
    name,
    label: AD_LABELS[name],
    defaultValue: defaults[name],
    error: errors[name],
    autoComplete: "off",
  });

  const words: FieldWords = {
    ...AD_WORDS,
    describe: (name, value) =>
      name === "campaignId" ? campaigns[String(value)] : AD_WORDS.describe?.(name, value),
  };

  return (
    <EditForm
      title={id ? "Reklamı Düzenle" : "Yeni Reklam Ekle"}
      submitLabel={id ? "Reklamı Güncelle" : "Reklamı Ekle"}
      itemId={id}
      hasPreview
      className={styles.form}
      {...formProps}
    >
      <FormMessages start={formProps.start} values={values} outcome={outcome} words={words} />
      <div className={styles.naming}>
        <InputField {...text("name")} aria-required />
        <SelectField {...text("adType")}>
          <Options labels={AD_TYPE_LABELS} />
        </SelectField>
      </div>
      <InputField {...text("href")} inputMode="url" placeholder="https://" aria-required />
      {Object.keys(campaigns).length > 0 && (
        <SelectField
          {...text("campaignId")}
          hint="Kampanyadaki reklam yalnızca onun tarihlerinde ve alanlarında çıkar."
        >
          <Options labels={{ "": "Kampanyasız", ...campaigns }} />
        </SelectField>
      )}
      <div>
        <SwitchField name="isActive" label="Reklamı aktif olarak göster" defaultChecked={defaults.isActive} />
        <div className={styles.squareOnly}>
          <SwitchField
            name="isSplash"
            label="Splash reklamı olarak işaretle"
            defaultChecked={defaults.isSplash}
          />
        </div>
      </div>
      <Fields columns>
        <InputField {...text("startsAt")} type="date" hint="Boşsa hemen başlar." />
        <InputField {...text("endsAt")} type="date" hint="Bu gün dahildir. Boşsa süresizdir." />
      </Fields>
      <Fields columns>
        <InputField
          {...text("weight")}
          inputMode="numeric"
          hint={`1–${MAX_WEIGHT}. Ağırlığı 2 olan, 1 olanın iki katı çıkar.`}
        />
        <InputField
          {...text("maxImpressions")}
          inputMode="numeric"
          hint="Bu sayıda durur. Boşsa sınırsızdır."
        />
      </Fields>
      <InputField
        {...text("imageUrl")}
        warning={
          warningFor(values.imageUrl) ?? warningOfMark(mark, values.imageUrl === state.values.imageUrl)
        }
        inputMode="url"
        placeholder="https://"
      />
      <PictureField
        label="Resim Yükle"
        formId={formProps.start.formId}
        isRefused={"image" in errors}
        storedAs={outcome?.filledIn?.imageUrl}
        chosen={chosenFile}
        onChoose={setChosenFile}
      />
      <Preview
        type={values.adType === "square" ? "square" : "horizontal"}
        address={chosenFile ?? values.imageUrl.trim()}
      />
    </EditForm>
  );
}
