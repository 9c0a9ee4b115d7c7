import { useLocation } from "react-router";
import { changeSearch } from "~/lib/search-params";
import { useHydrated } from "../use-browser-value";

export const PANEL_LABELS = {
  actions: "İşlemler",
  edit: "Düzenle",
  delete: "Sil",
  cancel: "İptal",
  close: "Kapat",
  search: "Ara",
  filter: "Filtre",
  start: "Başlat",
};

export const LOGIN_PATH = "/admin/login";
export const DASHBOARD_PATH = "/admin/dashboard";

/** The dashboard's sort, filter and page, which survive every dialog and action. */
const TABLE_PARAMS = ["q", "gameSort", "gamePage", "adFilter", "adSort", "adPage"];

/** The address of the dashboard or one of its dialogs, with the tables as they are in `search`. */
export function dashboardUrl(
  search: string,
  dialog = "",
  extra: Record<string, string | number | undefined> = {},
) {
  const params = new URLSearchParams(
    [...new URLSearchParams(search)].filter(([name]) => TABLE_PARAMS.includes(name)),
  );
  return `${DASHBOARD_PATH}${dialog && `/${dialog}`}${changeSearch(params, extra)}`;
}

export function deleteGamesUrl(search: string, ids: string[]) {
  const url = dashboardUrl(search, "games/delete");
  return `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams(ids.map((id) => ["id", id]))}`;
}

export function useDashboardUrl() {
  const { search } = useLocation();
  return (dialog?: string, extra?: Record<string, string | number | undefined>) =>
    dashboardUrl(search, dialog, extra);
}

export const panelMeta = (title: string) => [
  { title: `${title} · Admin Panel` },
  { name: "robots", content: "noindex" },
];

/** The places to which a page without scripts returns, since each of its steps loads it anew. */
export const ANCHORS = { games: "games", ads: "campaigns" };

/** Like `useDashboardUrl`, for a link or form that stays at one of the tables. */
export function useTableUrl(table: keyof typeof ANCHORS) {
  const { search } = useLocation();
  const hash = useHydrated() ? "" : `#${ANCHORS[table]}`;
  return (changes?: Record<string, string | number | undefined>) => dashboardUrl(search, "", changes) + hash;
}
