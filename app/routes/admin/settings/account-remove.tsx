import { findAdminById, removeAdmin } from "~/features/admins/admins.server";
import { ProofFields } from "~/features/admins/ProofFields";
import { LOGIN_PATH } from "~/lib/http/screens";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";
import { confirming, once, panelAction, panelOf } from "../shell/action.server";
import { sessionHeaders } from "../shell/session.server";
import type { Route } from "./+types/account-remove";

export async function loader(args: Route.LoaderArgs) {
  const { actor, toScreen } = panelOf(args);
  const admin = await findAdminById(args.params.id);
  if (!admin) throw toScreen();
  return { username: admin.username, isOwn: admin.id === actor.admin.id };
}

export const action = panelAction<Route.ActionArgs>(async (sent) => {
  const { request, actor, form, params, toScreen, redirectTo } = sent;
  const wasThere = await once(form, () => confirming(sent)().then(() => removeAdmin(actor, params.id)));
  if (params.id === actor.admin.id)
    return redirectTo(LOGIN_PATH, undefined, await sessionHeaders(request.url));
  return toScreen(wasThere ? "Hesap silindi" : "Hesap zaten silinmişti");
});

export default function RemoveAccount({ loaderData: { username, isOwn } }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title={isOwn ? "Kendi Hesabınızı Silin" : "Hesabı Sil"}
      question={
        isOwn
          ? "Bu sizin hesabınız. Silerseniz hemen çıkış yaparsınız ve bu hesapla bir daha giremezsiniz. Emin misiniz?"
          : "Bu hesabı silmek istediğinize emin misiniz?"
      }
      submitLabel={isOwn ? "Hesabımı Sil" : PANEL_LABELS.delete}
      tone="danger"
      failure="Hesap silinemedi"
    >
      <strong>{username}</strong>
      <Note>Oturumları hemen kapanır. Yaptığı değişiklikler kalır.</Note>
      <ProofFields />
    </ConfirmDialog>
  );
}
