import { AD, AD_FIELDS } from "~/features/ads/ad";
import { AD_FORM, AdForm } from "~/features/ads/admin/AdForm";
import { changeAd, createAd, getAd } from "~/features/ads/ads.server";
import { nameCampaigns } from "~/features/ads/campaigns/campaigns.server";
import { AD_MESSAGES } from "~/features/ads/messages";
import { asTyped, inputOf } from "~/features/items/form";
import { findMarks } from "~/features/links/marks.server";
import { failWith } from "~/lib/http/refusal.server";
import { once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import { additionNotice } from "../shell/items.server";
import type { Route } from "./+types/ad-dialog";

export async function loader(args: Route.LoaderArgs) {
  const { id, campaign } = args.params;
  const loadStored = async () =>
    asTyped(
      AD_FIELDS,
      id
        ? await getAd(id).catch(failWith(AD_MESSAGES.loadFailed))
        : { adType: "horizontal", campaignId: campaign },
    );
  const state = await loadForm(args, AD_FORM, loadStored);
  const { imageUrl } = state.values;
  return {
    state,
    campaigns: await nameCampaigns(),
    mark: (await findMarks([imageUrl]))("picture", imageUrl),
  };
}

export const action = editAction(
  AD_FORM,
  async ({ params: { id }, actor, form, intent, values, changesTo, toScreen }) => {
    if (intent) return {};
    if (id) {
      await changeAd(actor, id, (ad) => inputOf(AD_FIELDS, changesTo(asTyped(AD_FIELDS, ad))));
      return toScreen("Reklam güncellendi");
    }
    const { _id } = await once(form, () => createAd(actor, inputOf(AD_FIELDS, values)));
    return toScreen(await additionNotice(AD, _id, "Reklam eklendi"));
  },
  { field: "imageUrl", use: "ad" },
);

export default function AdDialog({ loaderData, params }: Route.ComponentProps) {
  return <AdForm id={params.id} {...loaderData} />;
}
