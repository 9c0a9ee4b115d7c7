import { createContext, useContext } from "react";
import { useLocation, useNavigation } from "react-router";
import { isPlainHttp } from "~/lib/input/addresses";
import { MESSAGES } from "~/lib/http/messages";
import { changeSearch } from "~/lib/http/search-params";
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
  undo: "Geri al",
  games: "Oyunlar",
  campaigns: "Kampanyalar",
  reports: "Raporlar",
  reportLink: "Reklamveren Bağlantısı",
  history: "Geçmiş",
  trash: "Çöp Kutusu",
  settings: "Ayarlar",
  account: "Hesabım",
};

export const LOGIN_PATH = "/admin/login";
export const DASHBOARD_PATH = "/admin/dashboard";
export const LIBRARY_PATH = "/admin/games";
export const CATEGORIES_PATH = `${LIBRARY_PATH}/categories`;
export const POPULAR_PATH = `${LIBRARY_PATH}/popular`;
export const OLD_ADDRESSES_PATH = `${LIBRARY_PATH}/addresses`;
export const CAMPAIGNS_PATH = "/admin/campaigns";
export const REPORTS_PATH = "/admin/reports";
export const HISTORY_PATH = "/admin/history";
export const TRASH_PATH = "/admin/trash";
export const SETTINGS_PATH = "/admin/settings";
export const ACCOUNT_PATH = "/admin/account";
export const GAMES_EXPORT_PATH = "/admin/games.csv";
export const GAMES_WORKBOOK_PATH = "/admin/games.xlsx";

/** What every screen in the shell may know. */
export const PanelContext = createContext<{ isHttps: boolean; noticeId?: string }>({ isHttps: false });

/** The tables' sort, filter and page, which survive every dialog and action. */
const TABLE_PARAMS = ["q", "gameSort", "gamePage", "category", "only", "adFilter", "adSort", "adPage"];

type Extra = Record<string, string | number | undefined>;
type At = Pick<URL, "pathname" | "search">;

/** 'Oyunlar' has the dashboard's table of games, and the same dialogs over it. */
export const isInLibrary = (pathname: string) => /^\/admin\/games\b/i.test(pathname);

/** The address of the dashboard or one of its dialogs, with the tables as they are. From 'Oyunlar', it stays there. */
export function dashboardUrl({ pathname, search }: At, dialog = "", extra: Extra = {}) {
  const params = new URLSearchParams(
    [...new URLSearchParams(search)].filter(([name]) => TABLE_PARAMS.includes(name)),
  );
  const child = dialog && `/${dialog}`;
  const path = isInLibrary(pathname) ? LIBRARY_PATH + child.replace("/games/", "/") : DASHBOARD_PATH + child;
  return path + changeSearch(params, extra);
}

/** The tables as they are about to be, so that a link pressed meanwhile doesn't undo a search that is under way. */
function useTableLocation() {
  const [current, next] = [useLocation(), useNavigation().location];
  return next?.pathname.startsWith(isInLibrary(current.pathname) ? LIBRARY_PATH : DASHBOARD_PATH)
    ? next
    : current;
}

export function useDashboardUrl() {
  const at = useTableLocation();
  return (dialog?: string, extra?: Extra) => dashboardUrl(at, dialog, extra);
}

export const panelMeta = (title: string) => [
  { title: `${title} · Admin Panel` },
  { name: "robots", content: "noindex" },
];

/** The places to which a page without scripts returns, since each of its steps loads it anew. */
export const ANCHORS = { games: "games", ads: "campaigns" };

/** Like `useDashboardUrl`, for a link or form that stays at one of the tables. */
export function useTableUrl(table: keyof typeof ANCHORS) {
  const at = useTableLocation();
  const hash = useHydrated() ? "" : `#${ANCHORS[table]}`;
  return (changes?: Extra) => dashboardUrl(at, "", changes) + hash;
}

/** The anchor of the table that a dialog belongs to, which is also the start of the dialog's address. */
export function anchorOfDialog(pathname: string) {
  const anchor = Object.values(ANCHORS).find((table) => pathname.startsWith(`${DASHBOARD_PATH}/${table}/`));
  return anchor ? `#${anchor}` : "";
}

/** The way from one of its dialogs back to 'Ayarlar', as it was typed. */
export const settingsUrl = (search: string) =>
  SETTINGS_PATH + changeSearch("", { draft: new URLSearchParams(search).get("settings") ?? "" });

/** The same, from the dialog over 'Raporlar'. */
export const reportsUrl = (search: string) => REPORTS_PATH + changeSearch(search, { term: "", draft: "" });

export const campaignUrl = (id: string, dialog = "") => `${CAMPAIGNS_PATH}/${id}${dialog && `/${dialog}`}`;

/** The screen that a dialog is over, if that is 'Kampanyalar', one campaign's or 'Kategoriler'. */
export const screenUnder = (pathname: string) =>
  /^\/admin\/(campaigns(\/[\da-f]{16})?|games\/categories)/.exec(pathname)?.[0];

/** Where closing a dialog leads: back to its table, or to the screen that it is over. */
export function useCloseUrl() {
  const { pathname, search } = useLocation();
  const [dashboard, isHydrated] = [useDashboardUrl()(), useHydrated()];
  if (pathname.startsWith(SETTINGS_PATH)) return settingsUrl(search);
  if (pathname.startsWith(REPORTS_PATH)) return reportsUrl(search);
  return pathname.startsWith(TRASH_PATH)
    ? TRASH_PATH
    : (screenUnder(pathname) ?? dashboard + (isHydrated ? "" : anchorOfDialog(pathname)));
}

export const historyOfItem = (id: string) => HISTORY_PATH + changeSearch("", { item: id });

/** Gives the warning for an address that browsers won't load into our pages. */
export function useMixedContentWarning() {
  const { isHttps } = useContext(PanelContext);
  return (address: string) =>
    isHttps && isPlainHttp(address)
      ? `${MESSAGES.mixedContent} https:// ile başlayan adresini kullanın.`
      : undefined;
}
