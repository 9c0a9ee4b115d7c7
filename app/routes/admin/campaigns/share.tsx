import { Form, redirect, useActionData, useSearchParams } from "react-router";
import { REPORT_LINK_TITLE } from "~/features/ads/labels";
import { findLink, firstSharedDayOf, setLink, type Linked } from "~/features/ads/report-links.server";
import { textOf } from "~/lib/input/form";
import { formatDay } from "~/lib/input/format";
import { pathOf } from "~/lib/http/paths";
import { alertOf, type Refusal } from "~/lib/http/refusal";
import { changeSearch } from "~/lib/http/search-params";
import { Alert } from "~/ui/Alert";
import { Button, ButtonLink } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { Dialog, DialogFooter } from "~/ui/panel/Dialog";
import { Fields } from "~/ui/Field";
import { ICONS } from "~/ui/Icon";
import { LinkField } from "~/ui/LinkField";
import { useSubmitting } from "~/ui/use-submitting";
import type { Route } from "./+types/share";
import { panelAction, panelOf } from "../shell/action.server";

const linkedOf = ({ id = "", campaign }: Route.LoaderArgs["params"]): Linked =>
  campaign ? { kind: "campaign", id: campaign } : { kind: "ad", id };

export async function loader(args: Route.LoaderArgs) {
  const found = await findLink(linkedOf(args.params));
  if (!found) throw panelOf(args).toScreen();
  return {
    name: found.name,
    firstDay: args.params.id && (await firstSharedDayOf(args.params.id)),
    link: found.token && new URL(pathOf("report", found.token), args.request.url).href,
  };
}

export const action = panelAction<Route.ActionArgs>(async ({ form, params, actor, url, toScreen }) => {
  const isWanted = textOf(form, "intent") !== "revoke";
  await setLink(actor, linkedOf(params), isWanted);
  return isWanted
    ? redirect(url.pathname + changeSearch(url.search, { revoke: "" }), 303)
    : toScreen("Bağlantı iptal edildi");
});

const FAILURE = "Bağlantı değiştirilemedi";
const REVOKE_LABEL = "Bağlantıyı İptal Et";

export default function ShareReport({ loaderData: { name, link, firstDay }, params }: Route.ComponentProps) {
  const [query] = useSearchParams();
  const alert = alertOf(FAILURE, useActionData<Refusal>());
  const isBusy = Boolean(useSubmitting());
  if (link && query.has("revoke"))
    return (
      <ConfirmDialog
        title={REVOKE_LABEL}
        question={`Reklamveren bu bağlantıyı bir daha açamayacak${params.campaign ? "; başka dönemleri varsa onları da göremeyecek" : ""}. Emin misiniz?`}
        failure={FAILURE}
        submitLabel={REVOKE_LABEL}
        cancelLabel="Vazgeç"
        tone="danger"
      >
        <strong>{name}</strong>
        <input type="hidden" name="intent" value="revoke" />
      </ConfirmDialog>
    );
  return (
    // A new dialog once there is a link, so that the focus moves to it.
    <Dialog key={link} title={REPORT_LINK_TITLE}>
      <Alert>{alert}</Alert>
      <p>
        Reklamveren bu bağlantıyla yalnızca <strong>{name}</strong>{" "}
        {params.campaign
          ? "kampanyasının resimlerini, hedefini, gösterim ve tıklamalarını görür; ücreti görmez, hiçbir şeyi değiştiremez."
          : "reklamının gösterim ve tıklamalarını görür; hiçbir şeyi değiştiremez."}
      </p>
      {firstDay && (
        <Note>{`Reklam başka bir reklamverene geçmiş göründüğü için rapor ${formatDay(firstDay)} gününden başlar.`}</Note>
      )}
      {link && (
        <LinkField
          label="Bağlantı"
          link={link}
          hint="Bağlantıyı bilen herkes bu raporu şifresiz görebilir."
        />
      )}
      <Form method="post" preventScrollReset replace>
        <Fields>
          {!link && <Note>Şu an bir bağlantısı yok.</Note>}
          <DialogFooter>
            {link ? (
              <>
                <ButtonLink to={changeSearch(query, { revoke: "1" })} tone="quiet" replace>
                  {REVOKE_LABEL}
                </ButtonLink>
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
