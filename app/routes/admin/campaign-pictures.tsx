import { listAds } from "~/features/ads/ads.server";
import { getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { addPictures } from "~/features/ads/campaigns/pictures.server";
import {
  PICTURES_TOO_MANY,
  PicturesForm,
  readPicturesForm,
  type PicturesValues,
} from "~/features/ads/campaigns/PicturesForm";
import { MAX_UPLOAD_BODY_BYTES } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { filesOf } from "~/lib/input/form";
import { orRefusal, unlessAnswered } from "~/lib/http/refusal";
import { failWith } from "~/lib/http/refusal.server";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Dialog, DialogFooter } from "~/ui/Dialog";
import { PANEL_LABELS, useCloseUrl } from "~/ui/panel/panel";
import type { Route } from "./+types/campaign-pictures";
import { once, panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";

/** What the dialog says in the place of its form, when some file needs attention. */
type Added = Awaited<ReturnType<typeof addPictures>>;

const FAILED = "Resimler yüklenemedi";

export async function loader(args: Route.LoaderArgs) {
  const campaign = await getCampaign(args.params.campaign).catch(failWith());
  const latest = (await listAds()).find(({ campaignId }) => campaignId === campaign._id);
  const loadStored = async () => ({ href: latest?.href ?? "", squares: "grid" });
  return { campaign, state: await loadForm(args, readPicturesForm, loadStored, panelOf(args).dashboard) };
}

export function action(args: Route.ActionArgs) {
  const { actor, toDashboard } = panelOf(args);
  return editAction<PicturesValues & Partial<Added>>(args, {
    read: readPicturesForm,
    alertFor: () => FAILED,
    async work({ form, values: { href, squares } }) {
      // The request was cut there, and its last files are missing.
      if (Number(args.request.headers.get("Content-Length")) > MAX_UPLOAD_BODY_BYTES)
        throw fieldError("images", PICTURES_TOO_MANY, "tooLarge");
      const input = { href, isSplash: squares === "splash" };
      const { added, remarks } = await once(form, () =>
        addPictures(actor, args.params.campaign, input, filesOf(form, "images")),
      );
      return remarks.length === 0 ? toDashboard(`${added} reklam eklendi`) : { added, remarks };
    },
  });
}

export const clientAction = ({ serverAction }: Route.ClientActionArgs) => orRefusal(serverAction, FAILED);

export const shouldRevalidate = unlessAnswered;

export default function CampaignPictures({ loaderData, actionData }: Route.ComponentProps) {
  const closeTo = useCloseUrl();
  const { added, remarks } = actionData?.filledIn ?? {};
  if (!remarks) return <PicturesForm {...loaderData} outcome={actionData} />;
  return (
    <Dialog title="Resim Yükle" closeTo={closeTo}>
      <p role="status">{added ? `${added} reklam eklendi.` : "Hiç reklam eklenmedi."}</p>
      {remarks.map((remark, index) => (
        <Alert key={index} tone="warning">
          {remark}
        </Alert>
      ))}
      <DialogFooter>
        <ButtonLink to={closeTo} tone="primary">
          {PANEL_LABELS.close}
        </ButtonLink>
      </DialogFooter>
    </Dialog>
  );
}
