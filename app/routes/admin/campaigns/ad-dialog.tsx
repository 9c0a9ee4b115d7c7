import { AD_MESSAGES } from "~/features/ads/messages";
import { AD_FIELDS, NEW_AD } from "~/features/ads/admin/ad-form";
import { inputOfValues, inWordsOfDays, withDays } from "~/features/ads/admin/ad-form.server";
import { AdForm } from "~/features/ads/admin/AdForm";
import { changeAd, createAd, getAd, listAds } from "~/features/ads/ads.server";
import { nameCampaigns } from "~/features/ads/campaigns/campaigns.server";
import { findMarks } from "~/features/links/marks.server";
import { failWith } from "~/lib/http/refusal.server";
import { once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import { deletedSince } from "../shell/notices.server";
import type { Route } from "./+types/ad-dialog";

export async function loader(args: Route.LoaderArgs) {
  const { id, campaign } = args.params;
  const loadStored = async () =>
    id
      ? withDays(await getAd(id).catch(failWith(AD_MESSAGES.loadFailed)))
      : { ...NEW_AD, campaignId: campaign };
  const state = await loadForm(args, AD_FIELDS, loadStored);
  const { imageUrl } = state.values;
  return {
    state,
    campaigns: await nameCampaigns(),
    mark: (await findMarks([imageUrl]))("picture", imageUrl),
  };
}

export const action = editAction(
  AD_FIELDS,
  async ({ params: { id }, actor, form, intent, values, changesTo, toScreen }) => {
    if (intent) return {};
    if (id) {
      await changeAd(actor, id, (ad) => inputOfValues(changesTo(withDays(ad)))).catch(inWordsOfDays(values));
      return toScreen("Reklam güncellendi");
    }
    const { _id } = await once(form, () =>
      createAd(actor, inputOfValues(values)).catch(inWordsOfDays(values)),
    );
    const isThere = (await listAds()).some((ad) => ad._id === _id);
    return toScreen(isThere ? "Reklam eklendi" : deletedSince("reklam"));
  },
  { field: "imageUrl", use: "ad" },
);

export default function AdDialog({ loaderData, params }: Route.ComponentProps) {
  return <AdForm id={params.id} {...loaderData} />;
}
