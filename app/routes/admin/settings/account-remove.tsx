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
  return toScreen(wasThere ? "Hesap kaldırıldı" : "Hesap zaten kaldırılmıştı");
});

export default function RemoveAccount({ loaderData: { username, isOwn } }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title={isOwn ? "Kendi Hesabınızı Kaldırın" : "Hesabı Kaldır"}
      question={
        isOwn
          ? "Bu sizin hesabınız. Kaldırırsanız hemen çıkış yaparsınız ve bu hesapla bir daha giremezsiniz. Emin misiniz?"
          : "Bu hesabı kaldırmak istediğinize emin misiniz?"
      }
      submitLabel={isOwn ? "Hesabımı Kaldır" : PANEL_LABELS.remove}
      tone="danger"
      failure="Hesap kaldırılamadı"
    >
      <strong>{username}</strong>
      <Note>Oturumları ve API girişleri hemen kapanır. Yaptığı değişiklikler kalır.</Note>
      <ProofFields />
    </ConfirmDialog>
  );
}
