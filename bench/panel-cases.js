// Every screen, dialog and download of the panel, and every call of the API, from a checkout's route table.
import { join } from "node:path";
import { runnerImport } from "vite";
import { ADMIN } from "../e2e/support/makara.js";
import { picture } from "../e2e/support/stand-ins.js";
import { record } from "./load.js";

/** These only redirect, or say that there is no such address. */
const NO_SCREENS = ["/admin/logout", "/admin/*", "/api/*"];
const YEAR = "a year";

/** The route table is TypeScript, which Node 20 can't import. */
export async function readRoutes(checkout) {
  const read = async (file) => (await runnerImport(join(checkout, file), { root: checkout })).module;
  const { flatten, fillPanel, PANEL_ROUTES } = await read("e2e/support/panel-routes.js");
  const { SCREENS, DOWNLOADS, LOGIN_PATH } = await read("app/lib/http/screens.ts");
  const calls = flatten().filter(({ path }) => path.startsWith("/api/"));
  const paths = [...PANEL_ROUTES, ...calls]
    .map(({ path }) => path)
    .filter((path) => !NO_SCREENS.includes(path));
  return { fillPanel, SCREENS, DOWNLOADS, LOGIN_PATH, groups: [LOGIN_PATH, ...paths, YEAR] };
}

let made = 0;

/** What a POST or PUT sends, by the address of its list. Each is new, so that every write changes something. */
const bodiesFor = (standIns) => ({
  "/api/auth/login": () => ADMIN,
  "/api/games": () => standIns.game(`Oyun ${++made}`),
  "/api/games/gpt-description": () => ({ gameName: "Oyun" }),
  // Only a square can be a splash.
  "/api/ads": () => standIns.square(`Reklam ${++made}`),
  "/api/pages": () => ({ title: `Yazı ${++made}` }),
  "/api/campaigns": () => ({
    name: `Kampanya ${++made}`,
    advertiser: "Kahve",
    startsAt: new Date().toISOString(),
    endsAt: new Date(Date.now() + 86_400_000).toISOString(),
    slots: ["home"],
  }),
  async "/api/upload/ad"() {
    const form = new FormData();
    form.set("image", new Blob([await picture(728, 90, String(++made)).png().toBuffer()]), "a.png");
    return form;
  },
});

async function encoded(fields) {
  const message = fields instanceof FormData ? new Response(fields) : Response.json(fields);
  return { type: message.headers.get("Content-Type"), body: Buffer.from(await message.arrayBuffer()) };
}

/** A report's link without its dates, and without the values that only choose a row or a figure. */
function kindOf({ pathname, searchParams }, isFile) {
  const parts = [...searchParams]
    .filter(([name]) => (isFile ? name === "table" : !["from", "to"].includes(name)))
    .map(([name, value]) => (["table", "tabs"].includes(name) ? `${name}=${value}` : name));
  return parts.length > 0 ? `${pathname}?${parts.join("&")}` : pathname;
}

/**
 * Returns `casesOf`, which gives the cases of one of `groups`, and `change`, which edits a game, an ad and a page.
 * A case's `prepare` does what isn't timed, and gives the arguments for `record`.
 */
export async function openCases(site, { SCREENS, DOWNLOADS, LOGIN_PATH }, filled, standIns) {
  const bodies = bodiesFor(standIns);
  const cookie = await site.signIn();

  async function write(method, path, fields) {
    const { status, body, text } = await site.admin(method, path, fields);
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${text}`);
    return body.data._id;
  }
  const create = (list) => write("POST", list, bodies[list]());
  const ids = {
    "/api/games": filled.game._id,
    "/api/pages": filled.page._id,
    "/api/campaigns": filled.campaign._id,
    "/api/ads": await create("/api/ads"),
  };

  const screen = (name, address, headers = { cookie }) => ({
    name,
    prepare: () => [`GET ${address}`, headers],
  });

  function screensAt(path) {
    const { pathname, search } = filled.addressOf(path);
    const isSearched = Object.values(SCREENS).some((one) => one.path === path && one.keeps?.includes("q"));
    return [
      screen(path, pathname + search),
      ...(isSearched ? [screen(`${path}?q=`, `${pathname}?q=an`)] : []),
    ];
  }

  const call = (method, path, search = "") => ({
    name: `${method} ${path}`,
    async prepare() {
      const [list] = path.split("/:");
      if (list !== path && !ids[list]) throw new Error(`Give bench/panel-cases.js an item for ${path}.`);
      const address = path.replace(":id", method === "DELETE" ? await create(list) : ids[list]);
      const token = path.endsWith("/logout")
        ? (await site.call("POST", "/api/auth/login", ADMIN)).body.token
        : await site.getToken();
      const makeBody = { POST: bodies[path], PUT: bodies[list] }[method];
      const fields = await makeBody?.();
      // An edit changes only the name, so that the item stays as large as it is.
      const { type, body } = await encoded(
        method === "PUT" ? { title: fields?.title, name: fields?.name } : (fields ?? {}),
      );
      return [
        `${method} ${address}${search}`,
        { Authorization: `Bearer ${token}`, "Content-Type": type },
        fields && body,
      ];
    },
  });

  /** The server names a pattern's methods when it refuses another. */
  async function callsAt(path) {
    for (const method of ["PATCH", "PUT"]) {
      const { status, headers } = await record(site.url, `${method} ${path.replace(/:\w+/g, "none")}`);
      if (status === 405) return headers.allow.split(", ").map((allowed) => call(allowed, path));
    }
    throw new Error(`${path} doesn't say which methods it has.`);
  }

  /**
   * The report, each of its tabs, the first of its other links of each kind, and every CSV that one of those offers.
   * A screen's links are read only once it has been timed.
   */
  async function* yearCases() {
    const day = (back) => new Date(Date.now() - back * 86_400_000).toISOString().slice(0, 10);
    const search = `?from=${day(364)}&to=${day(0)}`;
    const report = SCREENS.reports.path + search;
    const found = new Map([[SCREENS.reports.path, report]]);
    for (const [name, address] of found) {
      yield screen(`${name}, ${YEAR}`, address);
      if (address !== report && !address.includes("tabs=")) continue;
      const { text } = await site.call("GET", address, undefined, { cookie });
      for (const [, href] of text.matchAll(/href="([^"#]*)/g)) {
        const link = new URL(href.replaceAll("&amp;", "&"), site.url);
        const isFile = link.pathname === DOWNLOADS.reportsCsv.path;
        const isView = link.pathname === SCREENS.reports.path && address === report;
        const kind = kindOf(link, isFile);
        if ((isFile || isView) && link.searchParams.get("from") === day(364) && !found.has(kind))
          found.set(kind, link.pathname + link.search);
      }
    }
    if (![...found.keys()].some((name) => name.startsWith(DOWNLOADS.reportsCsv.path)))
      throw new Error("A year's report links to no CSV.");
    yield { ...call("GET", "/api/reports/ads.csv", search), name: `GET /api/reports/ads.csv, ${YEAR}` };
  }

  return {
    casesOf(group) {
      if (group === YEAR) return yearCases();
      if (group === LOGIN_PATH) return [screen(group, group, {})];
      return group.startsWith("/api/") ? callsAt(group) : screensAt(group);
    },
    async change() {
      await write("PUT", `/api/games/${ids["/api/games"]}`, { description: `Açıklama ${++made}` });
      await write("PUT", `/api/ads/${ids["/api/ads"]}`, { name: `Reklam ${++made}` });
      await write("PUT", `/api/pages/${ids["/api/pages"]}`, { title: `Yazı ${++made}` });
    },
  };
}
