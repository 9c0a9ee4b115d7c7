import { useEffect } from "react";
import { useResolvedPath } from "react-router";
import { SLOT_LABELS } from "~/features/ads/ad";
import { getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { addPictures, PICTURES_TOO_MANY, squareFormatsOf } from "~/features/ads/campaigns/pictures.server";
import { getAds } from "~/features/ads/delivery.server";
import { AD_ALERTS, AD_LABELS, AD_SIZES_TEXT, ADD_AD_LABEL } from "~/features/ads/labels";
import { MAX_UPLOAD_BODY_BYTES } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { failWith } from "~/lib/http/refusal.server";
import { filesOf, textOf, type ValuesOf } from "~/lib/input/form";
import { ACCEPTED_PICTURE_TYPES, PICTURE_HINT } from "~/lib/input/pictures";
import { Alert } from "~/ui/Alert";
import { FieldGroup, InputField, Options, SelectField } from "~/ui/Field";
import { CloseLink, Dialog, DialogFooter } from "~/ui/panel/Dialog";
import { EditDialog } from "~/ui/panel/EditForm";
import { useMixedContentWarning } from "~/ui/panel/panel";
import { clearTyped } from "~/ui/panel/typed-store";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/pictures";

const FIELDS = { href: textOf, imageUrl: textOf, squares: textOf };
const WORDS = {
  labels: { href: AD_LABELS.href, imageUrl: AD_LABELS.imageUrl, squares: "Kare Resimlerin Yeri" },
};

/** What the dialog says in the place of its form, when some file needs attention. */
type Added = Awaited<ReturnType<typeof addPictures>>;

export async function loader(args: Route.LoaderArgs) {
  const campaign = await getCampaign(args.params.campaign).catch(failWith());
  const latest = (await getAds()).byCampaign.get(campaign._id)?.[0];
  return {
    hasSquareChoice: squareFormatsOf(campaign).length > 1,
    state: await loadForm(args, FIELDS, async () => ({ href: latest?.href, squares: "both" })),
  };
}

export const action = editAction<ValuesOf<typeof FIELDS>, Added>(
  FIELDS,
  async ({ request, params: { campaign = "" }, actor, form, values, toScreen }) => {
    // The body was cut off at this limit, so its last files are missing.
    if (Number(request.headers.get("Content-Length")) > MAX_UPLOAD_BODY_BYTES)
      throw fieldError("images", PICTURES_TOO_MANY, "tooLarge");
    const { added, remarks } = await once(form, () =>
      addPictures(actor, campaign, values, filesOf(form, "images")),
    );
    return remarks.length === 0 ? toScreen(`${added} reklam eklendi`) : { added, remarks };
  },
);

function PicturesForm({ state, hasSquareChoice }: Route.ComponentProps["loaderData"]) {
  const form = useTypedForm(FIELDS, state, WORDS);
  const { imageUrl } = form.values;
  const warningFor = useMixedContentWarning();
  return (
    <EditDialog form={form} title={ADD_AD_LABEL} submitLabel="Ekle" failure={AD_ALERTS.addFailed}>
      <InputField {...form.field("href")} inputMode="url" placeholder="https://" aria-required />
      {hasSquareChoice && (
        <SelectField {...form.field("squares")}>
          <Options
            labels={{
              both: `${SLOT_LABELS.grid} ve Splash`,
              grid: SLOT_LABELS.grid,
              splash: AD_LABELS.isSplash,
            }}
          />
        </SelectField>
      )}
      <FieldGroup title="Resim Başka Bir Sitedeyse" isOpen={imageUrl !== ""}>
        <InputField
          {...form.field("imageUrl")}
          warning={warningFor(imageUrl)}
          inputMode="url"
          placeholder="https://"
        />
      </FieldGroup>
      {/* Last: a request that is too large is cut inside the files. */}
      <InputField
        name="images"
        label="Resimler"
        type="file"
        multiple
        accept={ACCEPTED_PICTURE_TYPES}
        error={form.errors.images}
        hint={`Her resim, biçimine uyan alanlarda çıkan bir reklam olur. ${AD_SIZES_TEXT}. ${PICTURE_HINT}`}
      />
    </EditDialog>
  );
}

export default function CampaignPictures({ loaderData, actionData }: Route.ComponentProps) {
  const { added, remarks } = actionData?.filledIn ?? {};
  const address = useResolvedPath(".").pathname;
  // The form has been saved without a redirect, so what was typed has to be cleared here.
  useEffect(() => remarks && clearTyped(address), [remarks, address]);
  if (!remarks) return <PicturesForm {...loaderData} />;
  return (
    <Dialog title={ADD_AD_LABEL}>
      <p role="status">{`${added} reklam eklendi.`}</p>
      {remarks.map((remark, index) => (
        <Alert key={index} tone="warning">
          {remark}
        </Alert>
      ))}
      <DialogFooter>
        <CloseLink />
      </DialogFooter>
    </Dialog>
  );
}
