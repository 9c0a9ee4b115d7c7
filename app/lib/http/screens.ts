// Every screen of the panel. app/routes.ts gives each its module and its dialogs, and nothing else spells an address.
import { generatePath, type Params } from "react-router";
import { changeSearch, type SearchChanges } from "./search-params";

export const ROLES = ["owner", "editor", "writer"] as const;
export type Role = (typeof ROLES)[number];

const EVERYONE = ROLES;
/** Those who work with ads, campaigns, reports and money. */
const MANAGERS: Role[] = ["owner", "editor"];
export const OWNERS: Role[] = ["owner"];

interface Screen {
  path: string;
  title: string;
  /** Who may open it and its dialogs. The sidebar, history, the trash, help, 'Dikkat' and the API go by this too. */
  roles: readonly Role[];
  /** Where its dialogs differ in that: their roles, by the first part of their paths. One that is left out is for owners. */
  dialogRoles?: Record<string, readonly Role[]>;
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
    dialogRoles: { games: EVERYONE, job: EVERYONE, campaigns: MANAGERS, launch: OWNERS },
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
    roles: MANAGERS,
    keeps: ["from", "to", "page"],
  },
  campaign: { path: "/admin/campaigns/:campaign", title: "Kampanya", roles: MANAGERS },
  reports: {
    path: "/admin/reports",
    title: "Raporlar",
    roles: MANAGERS,
    keeps: ["range", "from", "to", "ad", "campaign", "only", "chart", "tabs", "list", "q", "page"],
    lists: ["games"],
  },
  history: {
    path: "/admin/history",
    title: "Geçmiş",
    roles: EVERYONE,
    keeps: ["q", "person", "item", "entry", "page"],
  },
  trash: {
    path: "/admin/trash",
    title: "Çöp Kutusu",
    roles: EVERYONE,
    dialogRoles: { empty: OWNERS },
    keeps: ["q", "page"],
  },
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

/** The routes that are on no screen, and only redirect. */
const REDIRECTS = [LOGOUT_PATH, "/admin/*"];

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
  const [name] = (Object.keys(SCREENS) as ScreenName[])
    .filter((name) => `${path}/`.startsWith(`${SCREENS[name].path}/`))
    .sort((a, b) => SCREENS[b].path.length - SCREENS[a].path.length);
  return name;
}

/**
 * Who may open a screen, a dialog or a download, given by its address or its route's pattern. What this file doesn't
 * declare is for owners alone.
 */
export function rolesAt(address: string): readonly Role[] {
  const path = address.replace(/[?#].*/, "");
  if (REDIRECTS.includes(path)) return EVERYONE;
  const name = screenNameAt(path);
  if (!name) return downloadAt(path)?.screen.roles ?? OWNERS;
  const screen = SCREENS[name];
  const [, dialog] = path.slice(screen.path.length).split("/");
  if (!dialog || !screen.dialogRoles) return screen.roles;
  return Object.entries(screen.dialogRoles).find(([own]) => own === dialog)?.[1] ?? OWNERS;
}

export const mayOpen = (role: Role, address: string) => rolesAt(address).includes(role);

/** Whether the role may see what that screen is about, wherever it is shown. */
export const maySee = (role: Role, name: ScreenName) => SCREENS[name].roles.includes(role);

/**
 * The screen of the route that the router has matched. A dialog's pattern is its screen's with the dialog's own part
 * after it. A route that is on no screen, such as a download, gets the dashboard.
 */
export function screenOf(pattern: string, params: Params) {
  const name = screenNameAt(pattern) ?? "dashboard";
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
