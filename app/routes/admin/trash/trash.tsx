import { Fragment } from "react";
import { Form, Link } from "react-router";
import { historyUrl, KIND_LABELS } from "~/features/history/history";
import { recoverItems } from "~/features/trash/recover.server";
import { idsInTrash, listTrash } from "~/features/trash/trash.server";
import { TRASH_DAYS } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { MESSAGES } from "~/lib/http/messages";
import { failWith } from "~/lib/http/refusal.server";
import { mayOpen, maySee } from "~/lib/http/screens";
import { pageNumber, searchTerm } from "~/lib/http/search-params";
import { textsOf } from "~/lib/input/form";
import { formatInstant, formatNumber } from "~/lib/input/format";
import { checkSelection } from "~/lib/input/validation.server";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Badge } from "~/ui/Badge";
import { Button, ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { ListSearch, PagedFooter, Rows, RowText } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { RowCheck, Selection } from "~/ui/panel/Selection";
import { UNDO_FAILED, type Notice } from "~/ui/panel/Shell";
import { EmptyMessage } from "~/ui/Table";
import { useSubmitting } from "~/ui/use-submitting";
import { panelAction } from "../shell/action.server";
import { sessionContext } from "../shell/session.server";
import { panelUrlOf } from "../sign-in/return.server";
import type { Route } from "./+types/trash";

export async function loader({ url: { searchParams }, context }: Route.LoaderArgs) {
  const term = searchTerm(searchParams.get("q"));
  const page = pageNumber(searchParams.get("page"));
  return { term, list: await listTrash(context.get(sessionContext), term, page).catch(failWith()) };
}

/** A notice travels in a cookie, and an old address in a cause may be very long. */
const MAX_CAUSE_CHARS = 400;

/** Throws if nothing came back. */
function noticeOf({ recovered, refused }: Awaited<ReturnType<typeof recoverItems>>): Notice {
  const noun = recovered.every(({ kind }) => kind === "game") ? "oyun" : "öğe";
  const what =
    recovered.length === 1 ? `"${recovered[0]?.name}"` : `${formatNumber(recovered.length)} ${noun}`;
  const [first] = refused;
  if (!first) return { text: `${what} geri alındı` };

  const quoted = `"${first.name}"`;
  const named = first.cause.startsWith(quoted) ? first.cause : `${quoted}: ${first.cause}`;
  const cause = [...named].slice(0, MAX_CAUSE_CHARS).join("");
  const left =
    refused.length > 1 ? `${formatNumber(refused.length)} öğe çöp kutusunda kaldı. İlki: ${cause}` : cause;
  if (recovered.length === 0) throw new AppError("conflict", left);
  return {
    text: `${what} geri alındı. ${refused.length > 1 ? left : `Biri çöp kutusunda kaldı: ${cause}`}`,
    tone: "warning",
  };
}

/** Also handles 'Geri al' in a deletion's notice, and then returns to that notice's screen. */
export const action = panelAction(async ({ form, query, url, actor, screen, redirectTo }) => {
  const { all, deletion, returnTo } = textsOf(form, ["all", "deletion", "returnTo"]);
  const ids = all ? await idsInTrash(actor, searchTerm(query.get("q"))) : form.getAll("id").map(String);
  if (all) checkSelection(ids.length, all, "öğe");
  if (!deletion && ids.length === 0) throw new AppError("invalid", MESSAGES.nothingSelected);
  const notice = noticeOf(await recoverItems(actor, deletion ? { deletion } : { ids }));
  const { pathname, search, hash } = panelUrlOf(returnTo || screen.url(), url.origin);
  return redirectTo(pathname + search + hash, notice);
});

function Recover({ name, value, label, children }: Record<"name" | "value" | "label" | "children", string>) {
  const isBusy = Boolean(useSubmitting());
  return (
    <Form method="post" action={useScreen().url()} preventScrollReset replace>
      <Button name={name} value={value} aria-label={`${children}: ${label}`} disabled={isBusy}>
        {children}
      </Button>
    </Form>
  );
}

export default function Trash({ loaderData: { term, list }, matches }: Route.ComponentProps) {
  const { items, total } = list;
  const { dialogUrl } = useScreen();
  const { role } = matches[1].loaderData.admin;
  const kept = maySee(role, "campaigns")
    ? "adresi, sayıları, resmi ve reklamveren bağlantısıyla"
    : "adresi, sayıları ve resmiyle";
  const empty = total > 0 && mayOpen(role, dialogUrl("empty")) && (
    <ButtonLink to={dialogUrl("empty")} icon={ADMIN_ICONS.trash}>
      Çöp Kutusunu Boşalt
    </ButtonLink>
  );
  const rows = items.map(({ kind, id, name, deletion, together, deletedAt, daysLeft }, index) => {
    const group = `${formatNumber(together)} oyun birlikte silindi`;
    return (
      <Fragment key={id}>
        {together > 1 && deletion !== items[index - 1]?.deletion && (
          <li>
            <RowText>
              <p>{group}</p>
            </RowText>
            <Recover name="deletion" value={deletion} label={group}>
              Tümünü Geri Al
            </Recover>
          </li>
        )}
        <li>
          <RowCheck id={id} name={name} />
          <RowText>
            <Link to={historyUrl(id)}>{name}</Link> <Badge>{KIND_LABELS[kind]}</Badge>
            <Note>
              {formatInstant(deletedAt)} · {daysLeft} gün kaldı
            </Note>
          </RowText>
          <Recover name="id" value={id} label={name}>
            {PANEL_LABELS.undo}
          </Recover>
        </li>
      </Fragment>
    );
  });
  return (
    <Screen failure={UNDO_FAILED} actions={empty}>
      <Card title="Silinenler" isTitleHidden>
        <Note>
          {TRASH_DAYS} gün burada durur; {kept} birlikte geri gelir.
        </Note>
        {(total > 0 || term) && (
          <ListSearch label="Çöp kutusunda ara" placeholder="Ada göre ara..." term={term} />
        )}
        {total === 0 ? (
          <EmptyMessage>{term ? "Çöp kutusunda buna uyan bir şey yok" : "Çöp kutusu boş"}</EmptyMessage>
        ) : (
          <>
            <Selection
              label="Seçilen öğeler"
              all={{ total, ofWhat: "öğenin", filter: term }}
              buttons={<Button tone="primary">Seçilenleri Geri Al</Button>}
            >
              <Rows>{rows}</Rows>
            </Selection>
            <PagedFooter label="Çöp kutusu sayfaları" noun="öğe" paged={list} />
          </>
        )}
      </Card>
    </Screen>
  );
}
