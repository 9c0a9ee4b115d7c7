import { replace } from "react-router";
import { listAdmins, removeAdmin } from "~/features/admins/admins.server";
import { refusingWith, unlessRefused } from "~/lib/http/refusal";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { SETTINGS_PATH, settingsUrl } from "~/ui/panel/panel";
import type { Route } from "./+types/account-remove";
import { panelAction } from "./action.server";
import { redirectWithNotice } from "./notices.server";

const FAILED = "Hesap kaldırılamadı";

export async function loader({ params }: Route.LoaderArgs) {
  const admin = (await listAdmins()).find(({ id }) => id === params.id);
  if (!admin) throw replace(SETTINGS_PATH);
  return admin;
}

export const action = panelAction<Route.ActionArgs>(FAILED, async ({ actor, params, context, url }) =>
  redirectWithNotice(
    context,
    settingsUrl(url.search),
    (await removeAdmin(actor, params.id)) ? "Hesap kaldırıldı" : "Hesap zaten kaldırılmıştı",
  ),
);

export const clientAction = refusingWith(FAILED);
export const shouldRevalidate = unlessRefused;

export default function RemoveAccount({ loaderData }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title="Hesabı Kaldır"
      question="Bu hesabı kaldırmak istediğinize emin misiniz?"
      confirmLabel="Kaldır"
      tone="danger"
    >
      <strong>{loaderData.username}</strong>
      <Note>Oturumları ve API girişleri hemen kapanır. Yaptığı değişiklikler kalır.</Note>
    </ConfirmDialog>
  );
}
