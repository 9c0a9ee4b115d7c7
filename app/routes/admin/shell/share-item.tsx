// The dialog that opens a game or a page, and gives its tagged links.
import { getGame } from "~/features/games/games.server";
import { isScheduled, type Publishable } from "~/features/items/publishing";
import { appearsAtOf } from "~/features/items/schedule";
import { getPage } from "~/features/pages/pages.server";
import { pathOf } from "~/lib/http/paths";
import { failWith } from "~/lib/http/refusal.server";
import { screenOf } from "~/lib/http/screens";
import { changeSearch } from "~/lib/http/search-params";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { ICONS } from "~/ui/Icon";
import { LinkField } from "~/ui/LinkField";
import { Dialog, DialogFooter } from "~/ui/panel/Dialog";
import { PANEL_LABELS } from "~/ui/panel/panel";
import type { Route } from "./+types/share-item";

/** By `utm_source`, which the reports turn into the same names. */
const NETWORKS = { telegram: "Telegram", instagram: "Instagram", x: "X" };

function warningOf(item: Publishable & { isClosed?: boolean }) {
  const appearsAt = appearsAtOf(item);
  if (appearsAt) return `Yayın zamanı ${appearsAt}. Bağlantı o ana kadar ziyaretçilere açılmaz.`;
  if (item.isHidden)
    return isScheduled(item)
      ? "Şu an gizli. Gizli kaldıkça, yayın zamanı gelse de ziyaretçilere açılmaz."
      : "Şu an gizli. Siz gösterene kadar bağlantı ziyaretçilere açılmaz.";
  return item.isClosed ? "Geçici olarak kapalı. Sayfası açılır, ama oyun oynanamaz." : undefined;
}

export async function loader({ pattern, params, url }: Route.LoaderArgs) {
  const kind = screenOf(pattern, params).name === "pages" ? "page" : "game";
  const loading = kind === "page" ? getPage(params.id) : getGame(params.id, { withHidden: true });
  const item = await loading.catch(failWith());
  const path = pathOf(kind, item._id);
  return {
    title: item.title,
    path,
    warning: warningOf(item),
    links: Object.entries(NETWORKS).map(([source, label]) => ({
      label,
      link: url.origin + path + changeSearch("", { utm_source: source, utm_campaign: item._id }),
    })),
  };
}

export default function ShareItem({ loaderData: { title, path, warning, links } }: Route.ComponentProps) {
  return (
    <Dialog title={PANEL_LABELS.share} size="small">
      <div>
        <strong>{title}</strong>
        <Note>Gelenler raporlarda bağlantının adıyla görünür.</Note>
      </div>
      <Alert tone="warning">{warning}</Alert>
      {links.map((field) => (
        <LinkField key={field.label} {...field} shareTitle={title} />
      ))}
      <DialogFooter>
        <ButtonLink to={path} reloadDocument target="_blank" icon={ICONS.newTab}>
          Sayfayı Aç
        </ButtonLink>
      </DialogFooter>
    </Dialog>
  );
}
