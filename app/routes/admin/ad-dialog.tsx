import { AD_MESSAGES } from "~/features/ads/ad";
import { NEW_AD, readAdForm } from "~/features/ads/admin/ad-form";
import { inputOfValues, inWordsOfDays, valuesOfAd } from "~/features/ads/admin/ad-form.server";
import { AdForm } from "~/features/ads/admin/AdForm";
import { changeAd, createAd, getAd, listAds } from "~/features/ads/ads.server";
import { nameCampaigns } from "~/features/ads/campaigns/campaigns.server";
import { AD_ALERTS } from "~/features/ads/labels";
import { findMarks } from "~/features/links/marks.server";
import { sendWithPicture } from "~/lib/input/pictures";
import { unlessAnswered } from "~/lib/http/refusal";
import { failWith } from "~/lib/http/refusal.server";
import type { Route } from "./+types/ad-dialog";
import { once, panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";
import { deletedSince } from "./notices.server";

const alertFor = (id?: string) => (id ? AD_ALERTS.updateFailed : AD_ALERTS.addFailed);

export async function loader(args: Route.LoaderArgs) {
  const { id } = args.params;
  const loadStored = async () =>
    id
      ? valuesOfAd(await getAd(id).catch(failWith(AD_MESSAGES.loadFailed)))
      : { ...NEW_AD, campaignId: args.params.campaign ?? "" };
  const state = await loadForm(args, readAdForm, loadStored, panelOf(args).dashboard);
  const { imageUrl } = state.values;
  return {
    state,
    campaigns: await nameCampaigns(),
    mark: (await findMarks([imageUrl]))("picture", imageUrl),
  };
}

export function action(args: Route.ActionArgs) {
  const { id } = args.params;
  const { actor, toDashboard } = panelOf(args);
  return editAction(args, {
    read: readAdForm,
    picture: { field: "imageUrl", use: "ad" },
    alertFor: () => alertFor(id),
    async work({ form, intent, values, changesTo }) {
      if (intent) return {};
      if (id) {
        await changeAd(actor, id, (ad) => inputOfValues(changesTo(valuesOfAd(ad)))).catch(
          inWordsOfDays(values),
        );
        return toDashboard("Reklam güncellendi");
      }
      const { _id } = await once(form, () =>
        createAd(actor, inputOfValues(values)).catch(inWordsOfDays(values)),
      );
      const isThere = (await listAds()).some((ad) => ad._id === _id);
      return toDashboard(isThere ? "Reklam eklendi" : deletedSince("reklam"));
    },
  });
}

export const clientAction = async ({ request, params, serverAction }: Route.ClientActionArgs) =>
  sendWithPicture(await request.clone().formData(), serverAction, alertFor(params.id));

export const shouldRevalidate = unlessAnswered;

export default function AdDialog({ loaderData, actionData, params: { id } }: Route.ComponentProps) {
  return <AdForm key={id} id={id} {...loaderData} outcome={actionData} />;
}
