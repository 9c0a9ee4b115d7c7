import { Form, redirect } from "react-router";
import { adDialog } from "~/features/ads/admin/ad-form";
import { pathOf } from "~/features/portal/paths";
import { LinkField } from "~/features/reports/LinkField";
import { findLink, setLink } from "~/features/reports/links.server";
import { readForm } from "~/lib/body.server";
import { textOf } from "~/lib/form";
import { orRefusal, unlessRefused } from "~/lib/refusal";
import { refusal } from "~/lib/refusal.server";
import { Alert } from "~/ui/Alert";
import { Button, ButtonLink } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { Dialog, DialogFooter } from "~/ui/Dialog";
import { Fields } from "~/ui/Field";
import { ICONS } from "~/ui/Icon";
import { dashboardUrl, useDashboardUrl } from "~/ui/panel/paths";
import { useSubmitting } from "~/ui/use-submitting";
import type { Route } from "./+types/ad-share";
import { redirectWithNotice } from "./notices.server";
import { sessionContext } from "./session.server";

const FAILED = "Bağlantı değiştirilemedi";

export async function loader({ request, params }: Route.LoaderArgs) {
  const { origin, search } = new URL(request.url);
  const ad = await findLink(params.id);
  if (!ad) throw redirect(dashboardUrl(search));
  return { name: ad.name, link: ad.token && origin + pathOf("report", ad.token) };
}

export async function action({ request, params, context }: Route.ActionArgs) {
  const { search } = new URL(request.url);
  try {
    const isWanted = textOf(await readForm(request), "intent") !== "revoke";
    await setLink(context.get(sessionContext), params.id, isWanted);
    if (!isWanted) return redirectWithNotice(context, dashboardUrl(search), "Bağlantı iptal edildi");
    return redirect(dashboardUrl(search, adDialog("share", params.id)), 303);
  } catch (error) {
    return refusal(error, FAILED);
  }
}

export const clientAction = ({ serverAction }: Route.ClientActionArgs) => orRefusal(serverAction, FAILED);

export const shouldRevalidate = unlessRefused;

export default function ShareAd({ loaderData: { name, link }, actionData }: Route.ComponentProps) {
  const closeTo = useDashboardUrl()();
  const isBusy = Boolean(useSubmitting());
  return (
    // A new dialog once there is a link, so that the focus moves to it.
    <Dialog key={link} title="Reklamveren Bağlantısı" closeTo={closeTo}>
      <Alert>{actionData?.error}</Alert>
      <p>
        Reklamveren bu bağlantıyla yalnızca <strong>{name}</strong> reklamının gösterim ve tıklamalarını
        görür; hiçbir şeyi değiştiremez.
      </p>
      {/* Outside the form, where Enter would revoke the link. */}
      {link && <LinkField link={link} />}
      <Form method="post" preventScrollReset replace>
        <Fields>
          <Note>
            {link
              ? "İptal edilen bağlantı bir daha açılmaz; sonra yenisini oluşturabilirsiniz."
              : "Bu reklamın şu an bir bağlantısı yok. Oluşturduğunuz bağlantıyı istediğiniz an iptal edebilirsiniz."}
          </Note>
          <DialogFooter>
            {link ? (
              <>
                <Button name="intent" value="revoke" tone="danger" busy={isBusy}>
                  Bağlantıyı İptal Et
                </Button>
                <ButtonLink to={link} reloadDocument target="_blank" icon={ICONS.newTab}>
                  Raporu Aç
                </ButtonLink>
              </>
            ) : (
              <Button name="intent" value="create" tone="primary" busy={isBusy}>
                Bağlantı Oluştur
              </Button>
            )}
          </DialogFooter>
        </Fields>
      </Form>
    </Dialog>
  );
}
