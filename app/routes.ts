import { index, layout, route, type RouteConfig } from "@react-router/dev/routes";
import { PATTERNS } from "./lib/http/paths";
import { DOWNLOADS, LOGIN_PATH, LOGOUT_PATH, SCREENS, type ScreenName } from "./lib/http/screens";

/** A panel route's id is its pattern, by which the browser finds the screen that it belongs to. */
const panel = (pattern: string, file: string) => route(pattern, `routes/admin/${file}`, { id: pattern });

/** A screen of `SCREENS`, with its dialogs' modules by their paths. */
function screen(name: ScreenName, file: string, dialogs: Record<string, string> = {}) {
  const { path } = SCREENS[name];
  const children = Object.entries(dialogs).map(([own, file]) => ({
    ...panel(`${path}/${own}`, file),
    path: own,
  }));
  return { ...panel(path, file), ...(children.length > 0 && { children }) };
}

const under = (list: string, dialogs: Record<string, string>) =>
  Object.fromEntries(Object.entries(dialogs).map(([path, file]) => [`${list}/${path}`, file]));

const GAME_FORM_DIALOGS = {
  new: "games/game-dialog.tsx",
  "edit/:id": "games/game-dialog.tsx",
  pick: "games/picker.tsx",
};

const GAME_DIALOGS = {
  ...GAME_FORM_DIALOGS,
  "share/:id": "shell/share-item.tsx",
  delete: "games/delete.tsx",
  "bulk-add": "games/bulk-add.tsx",
  describe: "games/describe-missing.tsx",
  import: "games/import.tsx",
  pictures: "games/copy-pictures.tsx",
};

const AD_DIALOGS = {
  "edit/:id": "campaigns/ad-dialog.tsx",
  "delete/:id": "trash/delete-item.tsx",
};

const API_PATTERNS = [
  "api/auth/login",
  "api/auth/logout",
  "api/games",
  "api/games/gpt-description",
  "api/games/:id",
  "api/games/:id/view",
  "api/ads",
  "api/ads/banner",
  "api/ads/splash-square",
  "api/ads/home-splash",
  "api/ads/:id",
  "api/ads/:id/toggle-active",
  "api/ads/:id/toggle-splash",
  "api/ads/:id/click",
  "api/campaigns",
  "api/campaigns/:id",
  "api/pages",
  "api/pages/:id",
  "api/upload/ad",
  "api/stats",
  "api/reports/ads.csv",
  "api/*",
] as const;
export type ApiPattern = (typeof API_PATTERNS)[number];

export default [
  layout("routes/site/layout.tsx", { id: "portal" }, [
    index("routes/site/home.tsx"),
    route(PATTERNS.category, "routes/site/home.tsx", { id: "category" }),
    route(PATTERNS.provider, "routes/site/home.tsx", { id: "provider" }),
    route(PATTERNS.game, "routes/site/game.tsx"),
    route(PATTERNS.gameBySlug, "routes/site/game-by-slug.tsx"),
    route(PATTERNS.pages, "routes/site/pages.tsx"),
    route(PATTERNS.page, "routes/site/page.tsx"),
    route(PATTERNS.responsible, "routes/site/responsible.tsx"),
    route(PATTERNS.privacy, "routes/site/privacy.tsx"),
    route(PATTERNS.contact, "routes/site/contact.tsx"),
    route(PATTERNS.advertise, "routes/site/advertise.tsx", { id: "advertise" }),
    route("*", "routes/site/not-found.tsx"),
  ]),
  route(PATTERNS.tiles, "routes/site/tiles.ts"),
  route(PATTERNS.gameData, "routes/site/tile-page.ts"),
  route(PATTERNS.gameCard, "routes/site/game-card.ts"),
  route(PATTERNS.pageCard, "routes/site/page-card.ts"),
  route(PATTERNS.icon, "routes/site/icon.ts"),
  route(PATTERNS.favicon, "routes/site/favicon.ts"),
  route(PATTERNS.stillRunning, "routes/site/still-running.ts"),
  route(PATTERNS.adLink, "routes/site/follow.ts"),
  route(PATTERNS.qr, "routes/site/qr.ts"),
  route(PATTERNS.manifest, "routes/site/manifest.ts"),
  route(PATTERNS.sitemap, "routes/site/sitemap.ts"),
  route(PATTERNS.feed, "routes/site/feed.ts"),
  route(PATTERNS.robots, "routes/site/robots.ts"),
  route(PATTERNS.health, "routes/site/health.ts"),
  route(PATTERNS.fullHealth, "routes/site/full-health.ts"),

  panel("/admin", "sign-in/login.tsx"),
  panel(LOGIN_PATH, "sign-in/login.tsx"),
  // The shell's middleware closes everything inside it. No path here has "ads", which blockers would drop.
  layout("routes/admin/shell/shell.tsx", [
    screen("dashboard", "dashboard/dashboard.tsx", {
      ...under("games", GAME_DIALOGS),
      ...under("campaigns", {
        new: "campaigns/ad-dialog.tsx",
        ...AD_DIALOGS,
        "share/:id": "campaigns/share.tsx",
      }),
      job: "games/job.tsx",
      launch: "dashboard/launch.tsx",
    }),
    screen("games", "games/list.tsx", {
      ...GAME_DIALOGS,
      check: "games/check-links.tsx",
      job: "games/job.tsx",
    }),
    screen("categories", "games/categories.tsx", {
      new: "games/category-dialog.tsx",
      "edit/:slug": "games/category-dialog.tsx",
      "delete/:slug": "trash/delete-item.tsx",
    }),
    screen("popular", "games/popular.tsx"),
    screen("addresses", "games/old-addresses.tsx", { delete: "games/old-address-delete.tsx" }),
    screen("pages", "pages/list.tsx", {
      new: "pages/page-dialog.tsx",
      "edit/:id": "pages/page-dialog.tsx",
      "share/:id": "shell/share-item.tsx",
      "delete/:id": "trash/delete-item.tsx",
    }),
    screen("campaigns", "campaigns/list.tsx", {
      new: "campaigns/campaign-dialog.tsx",
      "month/:month": "campaigns/month.tsx",
    }),
    screen("campaign", "campaigns/campaign.tsx", {
      edit: "campaigns/campaign-dialog.tsx",
      renew: "campaigns/campaign-dialog.tsx",
      delete: "campaigns/campaign-delete.tsx",
      share: "campaigns/share.tsx",
      pictures: "campaigns/pictures.tsx",
      ...under("picture", AD_DIALOGS),
    }),
    screen("reports", "reports/reports.tsx", {
      nickname: "reports/nickname.tsx",
      ...under("games", GAME_FORM_DIALOGS),
      "categories/edit/:slug": "games/category-dialog.tsx",
      "pages/edit/:id": "pages/page-dialog.tsx",
      "campaigns/edit/:id": "campaigns/ad-dialog.tsx",
    }),
    screen("history", "history/history.tsx"),
    screen("trash", "trash/trash.tsx", { empty: "trash/empty.tsx" }),
    screen("account", "account/account.tsx", {
      "second-step": "account/second-step.tsx",
      "second-step/off": "account/second-step-off.tsx",
    }),
    screen("help", "help/help.tsx"),
    screen("site", "settings/site.tsx"),
    screen("brand", "settings/brand.tsx"),
    screen("advertise", "settings/advertise.tsx"),
    screen("ai", "settings/ai.tsx", { delete: "settings/ai-key-delete.tsx" }),
    screen("telegram", "settings/telegram.tsx", { delete: "settings/telegram-delete.tsx" }),
    screen("accounts", "settings/accounts.tsx", {
      new: "settings/account-add.tsx",
      "edit/:id": "settings/account-edit.tsx",
      "remove/:id": "settings/account-remove.tsx",
    }),
    screen("backup", "backups/list.tsx", {
      bucket: "backups/bucket.tsx",
      adopt: "backups/adopt.tsx",
      send: "backups/send.tsx",
      upload: "backups/upload.tsx",
      restore: "backups/restore.tsx",
      delete: "backups/delete.tsx",
      download: "backups/confirm-download.tsx",
      job: "games/job.tsx",
    }),
    panel(DOWNLOADS.backup.path, "backups/download.ts"),
    panel(DOWNLOADS.gamesCsv.path, "games/csv.ts"),
    panel(DOWNLOADS.gamesWorkbook.path, "games/workbook.ts"),
    panel(DOWNLOADS.earningsCsv.path, "campaigns/month-csv.ts"),
    panel(DOWNLOADS.reportsCsv.path, "reports/csv.ts"),
    panel(LOGOUT_PATH, "sign-in/logout.ts"),
    panel("/admin/*", "shell/unknown.ts"),
  ]),
  route(PATTERNS.report, "routes/site/advertiser-report.tsx"),
  route(PATTERNS.reportCsv, "routes/site/advertiser-csv.ts"),
  route(PATTERNS.countingRules, "routes/site/counting-rules.tsx"),

  ...API_PATTERNS.map((pattern) => route(pattern, "routes/api/calls.ts", { id: pattern })),
] satisfies RouteConfig;
