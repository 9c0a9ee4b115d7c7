import { AD_MESSAGES } from "~/features/ads/ad";
import { NEW_AD, readAdForm, type AdValues } from "~/features/ads/admin/ad-form";
import { adOfValues, valuesOfAd } from "~/features/ads/admin/ad-form.server";
import { AdForm } from "~/features/ads/admin/AdForm";
import { createAd, getAd, updateAd } from "~/features/ads/ads.server";
import { AD_ALERTS } from "~/features/ads/labels";
import { storeFormPicture } from "~/features/uploads/pictures.server";
import { readUploadForm } from "~/lib/body.server";
import { textOf } from "~/lib/form";
import { sendWithPicture } from "~/lib/pictures";
import { newId } from "~/lib/random.server";
import { unlessRefused } from "~/lib/refusal";
import { loadFailure, refusal } from "~/lib/refusal.server";
import { dashboardUrl } from "~/ui/panel/paths";
import type { Route } from "./+types/ad-dialog";
import { redirectWithNotice } from "./notices.server";
import { once } from "./once.server";
import { sessionContext } from "./session.server";

const alertFor = (id?: string) => (id ? AD_ALERTS.updateFailed : AD_ALERTS.addFailed);

export async function loader({ params: { id } }: Route.LoaderArgs) {
  try {
    return { formId: newId(), values: id ? valuesOfAd(await getAd(id)) : NEW_AD };
  } catch (error) {
    throw loadFailure(error, AD_MESSAGES.loadFailed);
  }
}

export async function action({ request, context, params: { id } }: Route.ActionArgs) {
  let typed: AdValues | undefined;
  const filledIn: Partial<AdValues> = {};
  const kept = () => ({ values: typed && { ...typed, ...filledIn }, filledIn });

  // A refused file is told in its own words alone.
  let alert = "";
  try {
    const form = await readUploadForm(request);
    typed = readAdForm(form);
    const imageUrl = await storeFormPicture(form, "ad");
    if (imageUrl) filledIn.imageUrl = imageUrl;
    if (textOf(form, "intent") === "preview") return { ...kept(), error: undefined };

    alert = alertFor(id);
    const ad = adOfValues({ ...typed, ...filledIn }, id ? await getAd(id) : undefined);
    const actor = context.get(sessionContext);
    await (id ? updateAd(actor, id, ad) : once(form, () => createAd(actor, ad)));
    const dashboard = dashboardUrl(new URL(request.url).search);
    return redirectWithNotice(context, dashboard, id ? "Reklam güncellendi" : "Reklam eklendi");
  } catch (error) {
    return refusal(error, alert, kept());
  }
}

export const clientAction = async ({ request, params, serverAction }: Route.ClientActionArgs) =>
  sendWithPicture(await request.clone().formData(), serverAction, alertFor(params.id));

export const shouldRevalidate = unlessRefused;

export default function AdDialog({ loaderData, actionData, params }: Route.ComponentProps) {
  return (
    <AdForm
      key={params.id}
      isNew={!params.id}
      formId={loaderData.formId}
      initial={actionData?.values ?? loaderData.values}
      outcome={actionData}
    />
  );
}
