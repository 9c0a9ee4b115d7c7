import { MAX_UPLOAD_BODY_BYTES, MB } from "~/lib/constants";
import { textsOf } from "~/lib/input/form";
import type { FormOutcome, FormState } from "~/lib/input/form-state";
import { ACCEPTED_PICTURE_TYPES, PICTURE_HINT } from "~/lib/input/pictures";
import { InputField, Options, SelectField } from "~/ui/Field";
import { EditForm, FormMessages } from "~/ui/panel/EditForm";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import { AD_TYPES, SLOT_LABELS, SLOTS_OF_FORMAT, type AdFormat } from "../ad";
import { AD_LABELS, AD_WORDS, sizeText } from "../labels";
import type { Campaign } from "./campaign";

export const MAX_PICTURES_AT_ONCE = 20;
export const PICTURES_TOO_MANY = `Bir seferde en fazla ${MAX_PICTURES_AT_ONCE} resim ve toplam ${MAX_UPLOAD_BODY_BYTES / MB} MB yüklenebilir`;

const hasSlotFor = ({ slots }: Campaign, format: AdFormat) =>
  SLOTS_OF_FORMAT[format].some((slot) => slots.includes(slot));

export const squareFormatsOf = (campaign: Campaign) =>
  (["grid", "splash"] as const).filter((format) => hasSlotFor(campaign, format));

export const typesOf = (campaign: Campaign) =>
  AD_TYPES.filter((type) =>
    type === "square" ? squareFormatsOf(campaign).length > 0 : hasSlotFor(campaign, "banner"),
  );

export const sizesOf = (campaign: Campaign) => typesOf(campaign).map(sizeText).join(" · ");

export const readPicturesForm = (form: FormData) => textsOf(form, ["href", "squares"]);
export type PicturesValues = ReturnType<typeof readPicturesForm>;

interface PicturesFormProps {
  campaign: Campaign;
  state: FormState<PicturesValues>;
  outcome?: FormOutcome<PicturesValues>;
}

export function PicturesForm({ campaign, state, outcome }: PicturesFormProps) {
  const { defaults, values, formProps } = useTypedValues(state, readPicturesForm, outcome);
  const errors = outcome?.fields ?? {};
  return (
    <EditForm title="Resim Yükle" submitLabel="Yükle" {...formProps}>
      <FormMessages start={formProps.start} values={values} outcome={outcome} words={AD_WORDS} />
      <InputField
        name="href"
        label={AD_LABELS.href}
        defaultValue={defaults.href}
        error={errors.href}
        inputMode="url"
        placeholder="https://"
        autoComplete="off"
        aria-required
      />
      {squareFormatsOf(campaign).length > 1 && (
        <SelectField
          name="squares"
          label="Kare resimlerin yeri"
          defaultValue={defaults.squares}
          hint="İkisinde de çıkacak resmi iki kez yükleyin."
        >
          <Options labels={{ grid: SLOT_LABELS.grid, splash: AD_LABELS.isSplash }} />
        </SelectField>
      )}
      {/* Last: a request that is too large is cut inside the files. */}
      <InputField
        name="images"
        label="Resimler"
        type="file"
        multiple
        accept={ACCEPTED_PICTURE_TYPES}
        error={errors.images}
        hint={`Her biri bir reklam olur. ${sizesOf(campaign)} ya da iki katı. ${PICTURE_HINT}`}
      />
    </EditForm>
  );
}
