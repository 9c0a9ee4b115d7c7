import { AD_MESSAGES } from "~/features/ads/ad";
import { NEW_AD, readAdForm } from "~/features/ads/admin/ad-form";
import { adOfValues, valuesOfAd } from "~/features/ads/admin/ad-form.server";
import { AdForm } from "~/features/ads/admin/AdForm";
import { changeAd, createAd, getAd } from "~/features/ads/ads.server";
import { AD_ALERTS } from "~/features/ads/labels";
import { textOf } from "~/lib/form";
import { sendWithPicture } from "~/lib/pictures";
import { newId } from "~/lib/random.server";
import { unlessRefused } from "~/lib/refusal";
import { failWith } from "~/lib/refusal.server";
import type { Route } from "./+types/ad-dialog";
import { once, panelOf } from "./action.server";
import { editAction } from "./edit.server";

const alertFor = (id?: string) => (id ? AD_ALERTS.updateFailed : AD_ALERTS.addFailed);

export const loader = async ({ params: { id } }: Route.LoaderArgs) => ({
  formId: newId(),
  values: id ? valuesOfAd(await getAd(id).catch(failWith(AD_MESSAGES.loadFailed))) : NEW_AD,
});

export function action(args: Route.ActionArgs) {
  const { id } = args.params;
  const { actor, toDashboard } = panelOf(args);
  return editAction(args.request, {
    read: readAdForm,
    picture: { field: "imageUrl", use: "ad" },
    alertFor: () => alertFor(id),
    async work(values, form) {
      if (textOf(form, "intent") === "preview") return {};
      if (id) await changeAd(actor, id, (stored) => adOfValues(values, stored));
      else await once(form, () => createAd(actor, adOfValues(values)));
      return toDashboard(id ? "Reklam güncellendi" : "Reklam eklendi");
    },
  });
}

export const clientAction = async ({ request, params, serverAction }: Route.ClientActionArgs) =>
  sendWithPicture(await request.clone().formData(), serverAction, alertFor(params.id));

export const shouldRevalidate = unlessRefused;

export default function AdDialog({ loaderData, actionData, params }: Route.ComponentProps) {
  const initial = actionData?.values ?? loaderData.values;
  return <AdForm key={params.id} isNew={!params.id} {...loaderData} initial={initial} outcome={actionData} />;
}
