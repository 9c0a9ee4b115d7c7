import { PATTERNS } from "~/lib/http/paths";

const GRID = ["q", "sort", "after", "skipped"];

/**
 * The routes whose responses are the same for everyone, and the parameters that each reads. deploy/nginx.conf
 * names the same parameters.
 */
export const SHARED_ROUTES = new Map<string, string[]>([
  [PATTERNS.home, GRID],
  [PATTERNS.category, GRID],
  [PATTERNS.provider, GRID],
  [PATTERNS.game, ["q"]],
  [PATTERNS.pages, ["after"]],
  [PATTERNS.page, []],
  [PATTERNS.responsible, []],
  [PATTERNS.privacy, []],
  [PATTERNS.contact, []],
  [PATTERNS.advertise, []],
  [PATTERNS.tiles, [...GRID, "category"]],
  [PATTERNS.gameData, []],
  [PATTERNS.qr, ["path"]],
  [PATTERNS.manifest, []],
  [PATTERNS.sitemap, []],
  [PATTERNS.feed, []],
  [PATTERNS.robots, []],
  ["api/games", []],
  ["api/games/:id", []],
  ["api/ads", []],
]);

/** The router's own, in a request for a page's data. */
export const ROUTES_PARAM = "_routes";

/**
 * For a request to one of those routes: its address without what the route doesn't read, such as a link's
 * `fbclid`, and the kind of response that it asks for. The route only ever sees that address.
 */
export function asShared(path: string, query: string) {
  const isData = path.endsWith(".data");
  // The router takes any letter case, and slashes at the end.
  const page = path.toLowerCase().replace(/^\/(_root)?|(\/{1,9}|\.data)$/g, "");
  const route = SHARED_ROUTES.has(page) ? page : page.replace(/\/[^/]+$/, "/:id");
  const names = SHARED_ROUTES.get(route);
  if (!names) return undefined;

  const isRead = (name: string) => names.includes(name) || (isData && name === ROUTES_PARAM);
  const kept =
    query &&
    query
      .split("&")
      .filter((pair) => isRead(pair.replace(/=.*/, "")))
      .join("&");
  return { url: kept ? `${path}?${kept}` : path, kind: route + (isData ? ".data" : "") + (kept && "?") };
}
