// Every screen of the panel. app/routes.ts gives each its module and its dialogs, and nothing else spells an address.
import { generatePath, type Params } from "react-router";
import { changeSearch, type SearchChanges } from "./search-params";

const EVERYONE = ["owner", "editor"] as const;
export type Role = (typeof EVERYONE)[number];
const OWNERS: Role[] = ["owner"];

interface Screen {
  path: string;
  title: string;
  /** Who may open it and its dialogs. The sidebar, history, the trash and 'Dikkat' go by this too. */
  roles: readonly Role[];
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
    roles: EVERYONE,
    keeps: [...GAMES_TABLE, "adFilter", "adSort", "adPage"],
    // The ads' list is "campaigns", because ad blockers drop a path that has /ads/.
    lists: ["games", "campaigns"],
  },
  games: { path: "/admin/games", title: "Liste", roles: EVERYONE, keeps: GAMES_TABLE },
  categories: { path: "/admin/games/categories", title: "Kategoriler", roles: EVERYONE },
  popular: { path: "/admin/games/popular", title: "Popüler", roles: EVERYONE, keeps: ["page"] },
  addresses: {
    path: "/admin/games/addresses",
    title: "Eski Adresler",
    roles: EVERYONE,
    keeps: ["q", "page"],
  },
  pages: { path: "/admin/pages", title: "Yazılar", roles: EVERYONE, keeps: ["q", "page"] },
  campaigns: {
    path: "/admin/campaigns",
    title: "Kampanyalar",
    roles: EVERYONE,
    keeps: ["from", "to", "page"],
  },
  campaign: { path: "/admin/campaigns/:campaign", title: "Kampanya", roles: EVERYONE },
  reports: {
    path: "/admin/reports",
    title: "Raporlar",
    roles: EVERYONE,
    keeps: ["range", "from", "to", "ad", "campaign"],
  },
  history: {
    path: "/admin/history",
    title: "Geçmiş",
    roles: EVERYONE,
    keeps: ["q", "person", "item", "entry", "page"],
  },
  trash: { path: "/admin/trash", title: "Çöp Kutusu", roles: EVERYONE, keeps: ["q", "page"] },
  site: { path: "/admin/settings", title: "Site", roles: OWNERS },
  brand: { path: "/admin/settings/brand", title: "Simge ve Renk", roles: OWNERS },
  advertise: { path: "/admin/settings/advertise", title: "Reklam Ver", roles: OWNERS },
  ai: { path: "/admin/settings/ai", title: "Yapay Zekâ", roles: OWNERS },
  telegram: { path: "/admin/settings/telegram", title: "Telegram", roles: OWNERS },
  accounts: { path: "/admin/settings/accounts", title: "Hesaplar", roles: OWNERS },
  backup: { path: "/admin/settings/backup", title: "Yedekler", roles: OWNERS },
  account: { path: "/admin/account", title: "Hesabım", roles: EVERYONE },
  help: { path: "/admin/help", title: "Yardım", roles: EVERYONE },
};
export type ScreenName = keyof typeof TABLE;
export const SCREENS: Record<ScreenName, Screen> = TABLE;

export const LOGIN_PATH = "/admin/login";
export const LOGOUT_PATH = "/admin/logout";

/** The panel's files, each with the screen that offers it. */
export const DOWNLOADS = {
  gamesCsv: { path: "/admin/games.csv", screen: SCREENS.dashboard },
  gamesWorkbook: { path: "/admin/games.xlsx", screen: SCREENS.games },
  earningsCsv: { path: "/admin/earnings.csv", screen: SCREENS.campaigns },
  reportsCsv: { path: "/admin/reports.csv", screen: SCREENS.reports },
  backup: { path: "/admin/backup", screen: SCREENS.backup },
};

export const screenUrl = (name: ScreenName, search: SearchChanges = {}) =>
  SCREENS[name].path + changeSearch("", search);

export const campaignUrl = (campaign: string) => generatePath(SCREENS.campaign.path, { campaign });

export const renewalUrl = (campaign: string) => `${campaignUrl(campaign)}/renew`;

export const downloadAt = (path: string) => Object.values(DOWNLOADS).find((file) => file.path === path);

function screenNameAt(path: string) {
  const [name = "dashboard"] = (Object.keys(SCREENS) as ScreenName[])
    .filter((name) => `${path}/`.startsWith(`${SCREENS[name].path}/`))
    .sort((a, b) => SCREENS[b].path.length - SCREENS[a].path.length);
  return name;
}

/** Whether the role may open a screen, a dialog or a download, given by its address or its route's pattern. */
export function mayOpen(role: Role, address: string) {
  const path = address.replace(/[?#].*/, "");
  return (downloadAt(path)?.screen ?? SCREENS[screenNameAt(path)]).roles.includes(role);
}

/**
 * The screen of the route that the router has matched. A dialog's pattern is its screen's with the dialog's own part
 * after it. A route that is on no screen, such as a download, gets the dashboard.
 */
export function screenOf(pattern: string, params: Params) {
  const name = screenNameAt(pattern);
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
