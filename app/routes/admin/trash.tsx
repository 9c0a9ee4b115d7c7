import { Form, Link } from "react-router";
import { recoverAds } from "~/features/ads/ads.server";
import { recoverCampaigns } from "~/features/ads/campaigns/campaigns.server";
import { recoverGames } from "~/features/games/games.server";
import { KIND_LABELS } from "~/features/history/history";
import { listTrash } from "~/features/trash/trash.server";
import { readForm } from "~/lib/http/body.server";
import { TRASH_DAYS } from "~/lib/constants";
import { textsOf } from "~/lib/input/form";
import { formatInstant, formatNumber } from "~/lib/input/format";
import { refusingWith } from "~/lib/http/refusal";
import { failWith } from "~/lib/http/refusal.server";
import { changeSearch, pageNumber } from "~/lib/http/search-params";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { FormError } from "~/ui/Alert";
import { Badge } from "~/ui/Badge";
import { Button, ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Screen } from "~/ui/Panel";
import { DialogHost } from "~/ui/panel/DialogHost";
import { ANCHORS, historyOfItem, PANEL_LABELS, panelMeta, TRASH_PATH } from "~/ui/panel/panel";
import { PagedFooter } from "~/ui/panel/TableParts";
import { EmptyMessage } from "~/ui/Table";
import { useSubmitting } from "~/ui/use-submitting";
import type { Route } from "./+types/trash";
import { panelAction } from "./action.server";
import { redirectWithNotice } from "./notices.server";
import { panelUrlOf } from "./return.server";
import styles from "./trash.module.css";

const FAILED = "Geri alınamadı";

export const meta = () => panelMeta(PANEL_LABELS.trash);

export const loader = ({ url }: Route.LoaderArgs) =>
  listTrash(pageNumber(url.searchParams.get("page"))).catch(failWith());

/** From a row here, or from the notice of a deletion, to whose screen it returns. */
export const action = panelAction<Route.ActionArgs>(FAILED, async ({ request, url, context, actor }) => {
  const { kind, id, deletion, returnTo } = textsOf(await readForm(request), [
    "kind",
    "id",
    "deletion",
    "returnTo",
  ]);
  const names = await (kind === "ad" ? recoverAds : kind === "campaign" ? recoverCampaigns : recoverGames)(
    actor,
    deletion ? { deletion } : { item_id: id },
  );
  const { pathname, search } = returnTo ? panelUrlOf(returnTo, url.origin) : url;
  const what = names.length > 1 ? `${names.length} oyun` : `"${names[0]}"`;
  const anchor =
    returnTo && !request.url.includes(".data") ? `#${kind === "ad" ? ANCHORS.ads : ANCHORS.games}` : "";
  return redirectWithNotice(context, pathname + search + anchor, `${what} geri alındı`);
});

export const clientAction = refusingWith(FAILED);

export default function Trash({
  loaderData: { items, total, ...paging },
  actionData,
  matches,
}: Route.ComponentProps) {
  const isBusy = Boolean(useSubmitting());
  const empty = total > 0 && matches[1].loaderData.admin.role === "owner" && (
    <ButtonLink to={`${TRASH_PATH}/empty`} icon={ADMIN_ICONS.trash}>
      Çöpü Boşalt
    </ButtonLink>
  );
  return (
    <DialogHost>
      <Screen title={PANEL_LABELS.trash}>
        <Card title="Silinenler" actions={empty}>
          <Note>
            {TRASH_DAYS} gün burada durur; adresi, sayıları, resmi ve reklamveren bağlantısıyla birlikte geri
            gelir.
          </Note>
          <FormError error={actionData?.error} />
          {total === 0 ? (
            <EmptyMessage>Çöp kutusu boş</EmptyMessage>
          ) : (
            <>
              <ul className={styles.items}>
                {items.map(({ kind, id, name, deletedAt, daysLeft }) => (
                  <li key={id}>
                    <div>
                      <Link to={historyOfItem(id)}>{name}</Link> <Badge>{KIND_LABELS[kind]}</Badge>
                      <Note>
                        {formatInstant(deletedAt)} · {daysLeft} gün kaldı
                      </Note>
                    </div>
                    <Form method="post" preventScrollReset replace>
                      <input type="hidden" name="kind" value={kind} />
                      <Button
                        name="id"
                        value={id}
                        icon={ADMIN_ICONS.undo}
                        aria-label={`${PANEL_LABELS.undo}: ${name}`}
                        disabled={isBusy}
                      >
                        {PANEL_LABELS.undo}
                      </Button>
                    </Form>
                  </li>
                ))}
              </ul>
              <PagedFooter
                label="Çöp kutusu sayfaları"
                notes={[`Toplam ${formatNumber(total)} öğe`]}
                {...paging}
                urlOf={(page) => changeSearch("", { page })}
              />
            </>
          )}
        </Card>
      </Screen>
    </DialogHost>
  );
}
