import { useEffect } from "react";
import { useResolvedPath } from "react-router";
import { listAds } from "~/features/ads/ads.server";
import { getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { addPictures } from "~/features/ads/campaigns/pictures.server";
import { PICTURES_FIELDS, PICTURES_TOO_MANY, PicturesForm } from "~/features/ads/campaigns/PicturesForm";
import { MAX_UPLOAD_BODY_BYTES } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { failWith } from "~/lib/http/refusal.server";
import { filesOf, type ValuesOf } from "~/lib/input/form";
import { Alert } from "~/ui/Alert";
import { CloseLink, Dialog, DialogFooter } from "~/ui/panel/Dialog";
import { clearTyped } from "~/ui/panel/typed-store";
import { once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/pictures";

/** What the dialog says in the place of its form, when some file needs attention. */
type Added = Awaited<ReturnType<typeof addPictures>>;

export async function loader(args: Route.LoaderArgs) {
  const campaign = await getCampaign(args.params.campaign).catch(failWith());
  const latest = (await listAds()).find(({ campaignId }) => campaignId === campaign._id);
  return {
    campaign,
    state: await loadForm(args, PICTURES_FIELDS, async () => ({ href: latest?.href, squares: "both" })),
  };
}

export const action = editAction<ValuesOf<typeof PICTURES_FIELDS>, Added>(
  PICTURES_FIELDS,
  async ({ request, params: { campaign = "" }, actor, form, values: { href, squares }, toScreen }) => {
    // The request was cut there, and its last files are missing.
    if (Number(request.headers.get("Content-Length")) > MAX_UPLOAD_BODY_BYTES)
      throw fieldError("images", PICTURES_TOO_MANY, "tooLarge");
    const { added, remarks } = await once(form, () =>
      addPictures(actor, campaign, { href, squares }, filesOf(form, "images")),
    );
    return remarks.length === 0 ? toScreen(`${added} reklam eklendi`) : { added, remarks };
  },
);

export default function CampaignPictures({ loaderData, actionData }: Route.ComponentProps) {
  const { added, remarks } = actionData?.filledIn ?? {};
  const address = useResolvedPath(".").pathname;
  // The form's work is done, although no redirect says so.
  useEffect(() => remarks && clearTyped(address), [remarks, address]);
  if (!remarks) return <PicturesForm {...loaderData} />;
  return (
    <Dialog title="Resim Yükle">
      <p role="status">{added ? `${added} reklam eklendi.` : "Hiç reklam eklenmedi."}</p>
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
