import { redirect } from "react-router";
import { deleteAd, listAds } from "~/features/ads/ads.server";
import { AD_ALERTS } from "~/features/ads/labels";
import { orRefusal, unlessRefused } from "~/lib/refusal";
import { refusal } from "~/lib/refusal.server";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/labels";
import { dashboardUrl } from "~/ui/panel/paths";
import type { Route } from "./+types/ad-delete";
import { redirectWithNotice } from "./notices.server";
import { sessionContext } from "./session.server";

export async function loader({ request, params }: Route.LoaderArgs) {
  const ad = (await listAds()).find(({ _id }) => _id === params.id);
  // Back, after deleting, leads here.
  if (!ad) throw redirect(dashboardUrl(new URL(request.url).search));
  return { name: ad.name };
}

export async function action({ request, context, params }: Route.ActionArgs) {
  try {
    await deleteAd(context.get(sessionContext), params.id);
    return redirectWithNotice(context, dashboardUrl(new URL(request.url).search), "Reklam silindi");
  } catch (error) {
    return refusal(error, AD_ALERTS.deleteFailed);
  }
}

export const clientAction = ({ serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, AD_ALERTS.deleteFailed);

export const shouldRevalidate = unlessRefused;

export default function DeleteAd({ loaderData, actionData }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title="Reklamı Sil"
      question="Bu reklamı silmek istediğinize emin misiniz?"
      confirmLabel={PANEL_LABELS.delete}
      tone="danger"
      error={actionData?.error}
    >
      <strong>{loaderData.name}</strong>
      <Note>{PANEL_LABELS.deleteNote}</Note>
    </ConfirmDialog>
  );
}
