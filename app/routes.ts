import { index, layout, route, type RouteConfig } from "@react-router/dev/routes";
import { PATTERNS } from "./lib/paths";

/** The same dialogs are over the dashboard, under `games/`, and over 'Oyunlar'. */
const gameDialogs = (prefix: string) =>
  Object.entries({
    new: "game-dialog",
    "edit/:id": "game-dialog",
    pick: "picker",
    delete: "games-delete",
    "bulk-add": "bulk-add",
    describe: "describe-missing",
    import: "games-import",
  }).map(([path, file]) =>
    route(prefix + path, `routes/admin/${file}.tsx`, { id: `game-dialog/${prefix}${path}`.replace(":", "") }),
  );

export default [
  layout("routes/site/layout.tsx", { id: "portal" }, [
    index("routes/site/home.tsx"),
    route(PATTERNS.category, "routes/site/home.tsx", { id: "category" }),
    route(PATTERNS.game, "routes/site/game.tsx"),
    route(PATTERNS.gameBySlug, "routes/site/game-by-slug.tsx"),
    route(PATTERNS.responsible, "routes/site/responsible.tsx"),
    route(PATTERNS.privacy, "routes/site/privacy.tsx"),
    route(PATTERNS.contact, "routes/site/contact.tsx"),
    route("*", "routes/site/not-found.tsx"),
  ]),
  route(PATTERNS.tiles, "routes/site/tiles.ts"),
  route(PATTERNS.gameData, "routes/site/tile-page.ts"),
  route(PATTERNS.gameCard, "routes/site/game-card.ts"),
  route(PATTERNS.stillRunning, "routes/site/still-running.ts"),
  route(PATTERNS.adLink, "routes/site/follow.ts"),
  route(PATTERNS.qr, "routes/site/qr.ts"),
  route(PATTERNS.manifest, "routes/site/manifest.ts"),
  route(PATTERNS.sitemap, "routes/site/sitemap.ts"),
  route(PATTERNS.robots, "routes/site/robots.ts"),
  route(PATTERNS.health, "routes/site/health.ts"),
  route(PATTERNS.fullHealth, "routes/site/full-health.ts"),

  route("admin", "routes/admin/login.tsx", { id: "admin" }),
  route("admin/login", "routes/admin/login.tsx"),
  // The shell's middleware closes everything inside it. No path here has "ads", which blockers would drop.
  layout("routes/admin/shell.tsx", [
    route("admin/dashboard", "routes/admin/dashboard.tsx", [
      ...gameDialogs("games/"),
      route("job", "routes/admin/job.tsx"),
      route("campaigns/new", "routes/admin/ad-dialog.tsx", { id: "new-ad" }),
      route("campaigns/edit/:id", "routes/admin/ad-dialog.tsx"),
      route("campaigns/delete/:id", "routes/admin/ad-delete.tsx"),
      route("campaigns/share/:id", "routes/admin/ad-share.tsx"),
    ]),
    route("admin/games", "routes/admin/library.tsx", [
      ...gameDialogs(""),
      route("check", "routes/admin/check-links.tsx"),
      route("job", "routes/admin/job.tsx", { id: "library-job" }),
    ]),
    route("admin/games/categories", "routes/admin/categories.tsx", [
      route("new", "routes/admin/category-dialog.tsx", { id: "new-category" }),
      route("edit/:slug", "routes/admin/category-dialog.tsx"),
    ]),
    route("admin/games/popular", "routes/admin/popular.tsx"),
    route("admin/games/addresses", "routes/admin/old-addresses.tsx"),
    route("admin/campaigns", "routes/admin/campaigns.tsx", [
      route("new", "routes/admin/campaign-dialog.tsx", { id: "new-campaign" }),
    ]),
    route("admin/campaigns/:campaign", "routes/admin/campaign.tsx", [
      route("edit", "routes/admin/campaign-dialog.tsx"),
      route("copy", "routes/admin/campaign-dialog.tsx", { id: "copy-campaign" }),
      route("delete", "routes/admin/campaign-delete.tsx"),
      route("share", "routes/admin/ad-share.tsx", { id: "share-campaign" }),
      route("pictures", "routes/admin/campaign-pictures.tsx"),
      route("picture/new", "routes/admin/ad-dialog.tsx", { id: "new-picture" }),
      route("picture/edit/:id", "routes/admin/ad-dialog.tsx", { id: "edit-picture" }),
      route("picture/delete/:id", "routes/admin/ad-delete.tsx", { id: "delete-picture" }),
    ]),
    route("admin/games.csv", "routes/admin/games-export.ts"),
    route("admin/games.xlsx", "routes/admin/games-workbook.ts"),
    route("admin/reports", "routes/admin/reports.tsx"),
    route("admin/reports.csv", "routes/admin/reports-export.ts"),
    route("admin/history", "routes/admin/history.tsx"),
    route("admin/trash", "routes/admin/trash.tsx", [route("empty", "routes/admin/trash-empty.tsx")]),
    route("admin/account", "routes/admin/account.tsx"),
    layout("routes/admin/owner.tsx", [
      route("admin/settings", "routes/admin/settings.tsx", [
        route("accounts/new", "routes/admin/account-add.tsx"),
        route("accounts/remove/:id", "routes/admin/account-remove.tsx"),
      ]),
      route("admin/backup", "routes/admin/backup.ts"),
    ]),
    route("admin/logout", "routes/admin/logout.ts"),
    route("admin/*", "routes/admin/unknown.ts"),
  ]),
  route(PATTERNS.report, "routes/site/advertiser-report.tsx"),
  route(PATTERNS.reportCsv, "routes/site/advertiser-csv.ts"),
  route(PATTERNS.countingRules, "routes/site/counting-rules.tsx"),

  route("api/auth/login", "routes/api/login.ts"),
  route("api/auth/logout", "routes/api/logout.ts"),
  route("api/games", "routes/api/games.ts"),
  route("api/games/gpt-description", "routes/api/description.ts"),
  route("api/games/:id", "routes/api/game.ts"),
  route("api/games/:id/view", "routes/api/count.ts"),
  route("api/ads", "routes/api/ads.ts"),
  route("api/ads/banner", "routes/api/slot.ts"),
  route("api/ads/splash-square", "routes/api/slot.ts", { id: "splash-slot" }),
  route("api/ads/home-splash", "routes/api/slot.ts", { id: "home-splash-slot" }),
  route("api/ads/:id", "routes/api/ad.ts"),
  route("api/ads/:id/toggle-active", "routes/api/ad-toggle.ts"),
  route("api/ads/:id/toggle-splash", "routes/api/ad-toggle.ts", { id: "toggle-splash" }),
  route("api/ads/:id/click", "routes/api/count.ts", { id: "click" }),
  route("api/campaigns", "routes/api/campaigns.ts"),
  route("api/campaigns/:id", "routes/api/campaign.ts"),
  route("api/upload/ad", "routes/api/upload.ts"),
  route("api/stats", "routes/api/stats.ts"),
  route("api/reports/ads.csv", "routes/api/report.ts"),
  route("api/*", "routes/api/unknown.ts"),
] satisfies RouteConfig;
