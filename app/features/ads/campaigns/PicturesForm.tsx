import { MAX_UPLOAD_BODY_BYTES, MB } from "~/lib/constants";
import { textOf, type FormState, type ValuesOf } from "~/lib/input/form";
import { ACCEPTED_PICTURE_TYPES, PICTURE_HINT } from "~/lib/input/pictures";
import { InputField, Options, SelectField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { AD_TYPES, SLOT_LABELS, SLOTS_OF_FORMAT } from "../ad";
import { AD_LABELS, sizeText } from "../labels";
import type { Campaign } from "./campaign";

export const MAX_PICTURES_AT_ONCE = 20;
export const PICTURES_TOO_MANY = `Bir seferde en fazla ${MAX_PICTURES_AT_ONCE} resim ve toplam ${MAX_UPLOAD_BODY_BYTES / MB} MB yüklenebilir`;

export const squareFormatsOf = ({ slots }: Campaign) =>
  (["grid", "splash"] as const).filter((format) =>
    SLOTS_OF_FORMAT[format].some((slot) => slots.includes(slot)),
  );

export const PICTURES_FIELDS = { href: textOf, squares: textOf };
const WORDS = { labels: { href: AD_LABELS.href, squares: "Kare resimlerin yeri" } };

interface PicturesFormProps {
  campaign: Campaign;
  state: FormState<ValuesOf<typeof PICTURES_FIELDS>>;
}

export function PicturesForm({ campaign, state }: PicturesFormProps) {
  const form = useTypedForm(PICTURES_FIELDS, state, WORDS);
  return (
    <EditDialog form={form} title="Resim Yükle" submitLabel="Yükle" failure="Resimler yüklenemedi">
      <InputField {...form.field("href")} inputMode="url" placeholder="https://" aria-required />
      {squareFormatsOf(campaign).length > 1 && (
        <SelectField {...form.field("squares")}>
          <Options
            labels={{
              both: `${SLOT_LABELS.grid} ve splash`,
              grid: SLOT_LABELS.grid,
              splash: AD_LABELS.isSplash,
            }}
          />
        </SelectField>
      )}
      {/* Last: a request that is too large is cut inside the files. */}
      <InputField
        name="images"
        label="Resimler"
        type="file"
        multiple
        accept={ACCEPTED_PICTURE_TYPES}
        error={form.errors.images}
        hint={`Her biri bir reklam olur. İnce uzun resimler yatay reklam, dik resimler splash, ötekiler kare reklam olur; hiçbiri kırpılmaz. ${AD_TYPES.map(sizeText).join(" · ")}. ${PICTURE_HINT}`}
      />
    </EditDialog>
  );
}
