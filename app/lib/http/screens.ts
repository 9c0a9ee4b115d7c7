// Every screen of the panel. app/routes.ts gives each its module and its dialogs, and nothing else spells an address.
import { generatePath, type Params } from "react-router";
import { changeSearch, type SearchChanges } from "./search-params";

interface Screen {
  path: string;
  title: string;
  /** The parameters that hold its search, filter, order and page. They survive each of its dialogs and actions. */
  keeps?: string[];
  /** On a screen with several lists, each has an anchor, and the addresses of its dialogs begin with that name. */
  lists?: string[];
}

const GAMES_TABLE = ["q", "category", "only", "gameSort", "gamePage"];

const TABLE = {
  dashboard: {
    path: "/admin/dashboard",
    title: "Dashboard",
    keeps: [...GAMES_TABLE, "adFilter", "adSort", "adPage"],
    // The ads' list is "campaigns", because ad blockers drop a path that has /ads/.
    lists: ["games", "campaigns"],
  },
  games: { path: "/admin/games", title: "Liste", keeps: GAMES_TABLE },
  categories: { path: "/admin/games/categories", title: "Kategoriler" },
  popular: { path: "/admin/games/popular", title: "Popüler", keeps: ["page"] },
  addresses: { path: "/admin/games/addresses", title: "Eski Adresler", keeps: ["q", "page"] },
  pages: { path: "/admin/pages", title: "Yazılar", keeps: ["q", "page"] },
  campaigns: { path: "/admin/campaigns", title: "Kampanyalar", keeps: ["from", "to", "page"] },
  campaign: { path: "/admin/campaigns/:campaign", title: "Kampanya" },
  reports: { path: "/admin/reports", title: "Raporlar", keeps: ["range", "from", "to", "ad", "campaign"] },
  history: { path: "/admin/history", title: "Geçmiş", keeps: ["q", "person", "item", "entry", "page"] },
  trash: { path: "/admin/trash", title: "Çöp Kutusu", keeps: ["q", "page"] },
  site: { path: "/admin/settings", title: "Site" },
  brand: { path: "/admin/settings/brand", title: "Simge ve Renk" },
  ai: { path: "/admin/settings/ai", title: "Yapay Zekâ" },
  telegram: { path: "/admin/settings/telegram", title: "Telegram" },
  accounts: { path: "/admin/settings/accounts", title: "Hesaplar" },
  backup: { path: "/admin/settings/backup", title: "Yedekler" },
  account: { path: "/admin/account", title: "Hesabım" },
  help: { path: "/admin/help", title: "Yardım" },
};
export type ScreenName = keyof typeof TABLE;
export const SCREENS: Record<ScreenName, Screen> = TABLE;

export const LOGIN_PATH = "/admin/login";
export const LOGOUT_PATH = "/admin/logout";

/** The panel's files, each with the screen that offers it. */
export const DOWNLOADS = {
  gamesCsv: { path: "/admin/games.csv", screen: SCREENS.dashboard },
  gamesWorkbook: { path: "/admin/games.xlsx", screen: SCREENS.games },
  reportsCsv: { path: "/admin/reports.csv", screen: SCREENS.reports },
  backup: { path: "/admin/backup", screen: SCREENS.backup },
};

export const screenUrl = (name: ScreenName, search: SearchChanges = {}) =>
  SCREENS[name].path + changeSearch("", search);

export const campaignUrl = (campaign: string) => generatePath(SCREENS.campaign.path, { campaign });

/**
 * The screen of the route that the router has matched. A dialog's pattern is its screen's with the dialog's own part
 * after it. A route that is on no screen, such as a download, gets the dashboard.
 */
export function screenOf(pattern: string, params: Params) {
  const [name = "dashboard"] = (Object.keys(SCREENS) as ScreenName[])
    .filter((name) => `${pattern}/`.startsWith(`${SCREENS[name].path}/`))
    .sort((a, b) => SCREENS[b].path.length - SCREENS[a].path.length);
  const { path, ...screen } = SCREENS[name];
  const dialog = pattern.startsWith(path) ? pattern.slice(path.length + 1) : "";
  return { ...screen, name, dialog, path: generatePath(path, params) };
}

/**
 * The addresses of a screen and of its dialogs, with the parameters that it keeps taken from `search`. A browser
 * without scripts loads each step anew, so it `needsAnchor` to come back to the list that it was at.
 */
export function addressesOn(
  { path, keeps = [], lists = [], dialog }: ReturnType<typeof screenOf>,
  search: string,
  needsAnchor: boolean,
  wantedList = dialog.split("/")[0],
) {
  const kept = new URLSearchParams([...new URLSearchParams(search)].filter(([name]) => keeps.includes(name)));
  const list = lists.find((name) => name === wantedList);
  return {
    url: (changes: SearchChanges = {}) =>
      path + changeSearch(kept, changes) + (list && needsAnchor ? `#${list}` : ""),
    dialogUrl: (name: string, own: SearchChanges = {}) =>
      [path, list, name].filter(Boolean).join("/") + changeSearch(kept, own),
  };
}
