// Every route of the route table, for the signed-out and for each role.
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { ROLES } from "../../app/lib/http/screens";
import { ADMIN, startMakara } from "../support/makara.js";
import { fillPanel, flatten, hasAction, PANEL_ROUTES as CLOSED } from "../support/panel-routes.js";
import { addAccount, EDITOR, formOf, openDashboard, WRITER } from "../support/panel.js";

const LOGINS = { owner: ADMIN, editor: EDITOR, writer: WRITER };

/** The names of the ads, the campaign and the advertiser, and the price. */
const SECRETS = /Sır(Reklam|Kampanya|Firma)|73\.?519/;

let makara, game, ad, addressOf, before, sessions;
const everything = () =>
  [
    "games",
    "ads",
    "campaigns",
    "milestones",
    "drafts",
    "site_settings",
    "services",
    "service_keys",
    "admins",
    "trash",
    "pages",
  ].map((table) => makara.sql(`select * from ${table}`));

/** Leaves traces of a deal in 'Dikkat', among its snoozes, in history, in the trash and in the link check's log. */
async function addDeal() {
  const days = (count) => new Date(Date.now() + count * 86_400_000).toISOString();
  const terms = { name: "SırKampanya", advertiser: "SırFirma", price: 73519, slots: ["home"] };
  const dates = { startsAt: days(-1), endsAt: days(1) };
  const campaignId = (await makara.admin("POST", "/api/campaigns", { ...terms, ...dates })).body.data._id;
  const add = (name) => makara.addAd({ name, campaignId });
  await makara.admin("DELETE", `/api/ads/${(await add("SırReklam silinen"))._id}`);
  const snoozed = await add("SırReklam ertelenen");
  const dead = await add("SırReklam");
  const panel = await openDashboard(makara);
  await panel.post("/admin/games/check");
  await vi.waitUntil(async () => (await panel.get("/job")).words.includes("İşlem tamamlandı"), 30_000);
  await panel.post("", { intent: "putOff", concern: `picture ${snoozed._id}` });
  return dead;
}

beforeAll(async () => {
  makara = await startMakara({ env: { STARTER_GAMES: "0" } });
  ({ game, addressOf } = await fillPanel(makara, "Saklı"));
  await addAccount(makara);
  await addAccount(makara, WRITER, "writer");
  ad = await addDeal();
  sessions = {};
  for (const role of ROLES) sessions[role] = await makara.signIn(LOGINS[role]);
  before = everything();
});
afterAll(() => makara.stop());

test("the walk finds the panel's routes, and they open for the operator", async () => {
  expect(CLOSED.map(({ path }) => path)).toEqual(
    expect.arrayContaining([
      "/admin/dashboard",
      "/admin/dashboard/games/edit/:id",
      "/admin/backup",
      "/admin/*",
    ]),
  );
  const headers = { Cookie: await makara.signIn() };
  const data = await makara.call("GET", "/ADMIN/dashboard.data?_routes=/admin/dashboard", undefined, headers);
  expect(data.text).toContain("Saklı");
  expect(data.headers.get("Cache-Control")).toBe("no-store");
  const unknown = await makara.call("GET", "/admin/no/such/page", undefined, headers);
  expect(unknown.headers.get("Location")).toBe("/admin/dashboard");
});

function urlsOf({ id, path }) {
  const { pathname: address, search } = addressOf(path);
  const spellings = [address, address.replace("admin", "ADMIN"), address.replace("admin", "%61dmin")];
  const query = search.slice(1);
  return spellings.flatMap((url) => [
    `${url}?${query}`,
    `${url}.data?${query}`,
    `${url}.data?${query}&_routes=${id}`,
  ]);
}

test.each(CLOSED)("$path is closed to the signed-out", async (route) => {
  const fields = { intent: "show", id: game._id, title: "Yeni", name: "Yeni" };

  for (const url of urlsOf(route)) {
    for (const method of ["GET", "POST", "DELETE"]) {
      const { status, headers, text } = await makara.call(
        method,
        url,
        method === "GET" ? undefined : formOf(fields),
      );
      // A data request gets its redirect in the body.
      const destination = status === 202 ? text : headers.get("Location");
      expect(destination, `${method} ${url} ${status}`).toContain("/admin/login");
      expect(text).not.toContain("Saklı");
    }
  }
  expect(everything()).toEqual(before);
});

const ask = (role, method, url, body) => makara.call(method, url, body, { Cookie: sessions[role] });

test("the deal shows wherever a writer must not find it", async () => {
  for (const path of ["dashboard", "dashboard.data", "games/job", "history", "trash", "campaigns"])
    expect((await ask("editor", "GET", `/admin/${path}`)).text, path).toMatch(SECRETS);
  expect((await ask("editor", "GET", "/admin/dashboard")).text).toMatch(
    /Ertelenen Uyarılar.*SırReklam ertelenen/s,
  );
});

// Written apart from the table of screens. A new route is expected to be closed to writers until it is listed here.
const OWNERS_ONLY = /^\/admin\/(settings|backup|dashboard\/launch|trash\/empty)/;
const WRITERS_TOO =
  /^\/admin\/((dashboard\/)?games|pages|account|(dashboard(\/job)?|history|trash|help|logout|\*)$)/;
const MAY_OPEN = {
  owner: () => true,
  editor: (path) => !OWNERS_ONLY.test(path),
  writer: (path) => WRITERS_TOO.test(path),
};

const FIELDS = {
  name: "Yeni",
  wideWindows: "gate",
  username: "yeni",
  password: "yeni-şifre",
  role: "owner",
  milestone: "listDismissed",
};

async function expectClosed(role, route) {
  for (const url of urlsOf(route)) {
    for (const [method, body] of [["GET"], ["POST", formOf(FIELDS)]]) {
      const { status, text } = await ask(role, method, url, body);
      expect([status, text.includes("yalnızca site sahibinin")], `${role} ${method} ${url}`).toEqual([
        403,
        true,
      ]);
      expect(text).not.toMatch(SECRETS);
    }
  }
}

async function expectOpen(role, route) {
  const [url, ...others] = urlsOf(route);
  const page = await ask(role, "GET", url);
  // A redirect may mean "not found", so it counts only where the route does nothing else.
  if (/(logout|\*)$/.test(route.path)) return expect(page.headers.get("Location")).toBe("/admin/dashboard");
  expect(page.status, `${role} ${url}`).toBe(200);

  // A body that is no form gets past the guard, and changes nothing.
  const answers = [page];
  if (hasAction(route))
    for (const other of [url, others[0]]) answers.push(await ask(role, "POST", other, "{}"));
  if (role === "writer") for (const other of others) answers.push(await ask(role, "GET", other));
  for (const { status, text } of answers) {
    expect(status, `${role} ${url}`).not.toBe(403);
    if (role === "writer") expect(text).not.toMatch(SECRETS);
  }
  if (role !== "writer") return;
  const links = [...page.text.matchAll(/(?:href|action)="(\/admin[^"?#]*)/g)].map(([, path]) => path);
  expect(links.filter((path) => !MAY_OPEN.writer(path))).toEqual([]);
}

test.each(CLOSED)("$path is open to each role that may use it, and to no other", async (route) => {
  for (const role of ROLES) await (MAY_OPEN[role](route.path) ? expectOpen : expectClosed)(role, route);
  expect(everything()).toEqual(before);
});

test("the screens that a writer shares with others have no figure, switch or history of an ad", async () => {
  for (const path of ["/admin/dashboard", "/admin/dashboard.data"]) {
    const figures = /Toplam Tıklama|totalClicks|totalAds|impressions|gösterim/;
    expect((await ask("editor", "GET", path)).text).toMatch(figures);
    expect((await ask("writer", "GET", path)).text).not.toMatch(figures);
  }
  for (const intent of ["isActive", "isSplash"]) {
    const form = () => formOf({ intent, id: ad._id });
    expect((await ask("writer", "POST", "/admin/dashboard", form())).status).toBe(403);
    expect((await ask("writer", "POST", "/admin/games", form())).status).toBe(400);
  }
  const [{ item_id: id, deletion }] = makara.sql("select * from trash where kind = 'ad'");
  for (const choice of [{ id }, { deletion }])
    expect((await ask("writer", "POST", "/admin/trash", formOf(choice))).status).toBe(404);
  await ask("writer", "POST", "/admin/dashboard", formOf({ intent: "putOff", concern: `picture ${ad._id}` }));
  expect((await ask("owner", "GET", "/admin/dashboard")).text).toContain("Ertelenen Uyarılar (1)");
  const [{ entry_id }] = makara.sql("select entry_id from history_items where item_id = ?", ad._id);
  for (const path of [
    `history?item=${ad._id}`,
    `history?entry=${entry_id}`,
    "history?q=reklam",
    "trash?q=reklam",
  ])
    expect((await ask("writer", "GET", `/admin/${path}`)).text).not.toMatch(SECRETS);
  // The one game, without the three ads.
  expect((await ask("writer", "GET", "/admin/games/job")).text).toContain("1 / 1");
  expect((await ask("writer", "GET", "/admin/help")).text).not.toMatch(/reklam|kampanya/i);
  expect(everything()).toEqual(before);
});

const API_ROUTES = flatten().filter(({ path }) => path.startsWith("/api/"));
const PUBLIC_CALLS =
  /^(POST \/api\/(auth\/login|games\/:id\/view|ads\/:id\/click)|GET \/api\/(games(\/:id)?|ads(\/(banner|splash-square|home-splash))?))$/;
const WRITERS_CALLS = /^\w+ \/api\/(auth|games|pages)\b/;

const bearerOf = async (role) => ({
  Authorization: `Bearer ${(await makara.call("POST", "/api/auth/login", LOGINS[role])).body.token}`,
});

test.each(API_ROUTES)("$path answers each role that may call it, and no other", async ({ path }) => {
  // No item has this id and no body is valid, so an allowed call changes nothing.
  const url = path.replace(/:\w+|\*/, "yok");
  for (const role of ["nobody", ...ROLES]) {
    const headers = role === "nobody" ? {} : await bearerOf(role);
    for (const method of ["GET", "PUT", "PATCH", "DELETE", "POST"]) {
      const call = `${method} ${path}`;
      const { status, body, text } = await makara.call(
        method,
        url,
        method === "GET" ? undefined : "{",
        headers,
      );
      if (status === 405 || path === "/api/*") continue;
      const refusal = { nobody: 401, writer: WRITERS_CALLS.test(call) ? undefined : 403 }[role];
      if (refusal && !PUBLIC_CALLS.test(call))
        expect([status, body], `${role} ${call}`).toEqual([
          refusal,
          { success: false, error: expect.stringMatching(/Oturum|yetkisi/) },
        ]);
      else expect([401, 403], `${role} ${call}`).not.toContain(status);
      // A running ad's name is public.
      if (role === "writer")
        expect(PUBLIC_CALLS.test(call) ? text.replaceAll("SırReklam", "") : text).not.toMatch(SECRETS);
    }
  }
});

test("a writer's token lists the ads that the public gets", async () => {
  const list = async (headers) => (await makara.call("GET", "/api/ads", undefined, headers)).body;
  expect(await list(await bearerOf("writer"))).toEqual(await list({}));
  expect(await list(await bearerOf("editor"))).not.toEqual(await list({}));
});

test("no public route tells a writer of a campaign, an advertiser or a price", async () => {
  const paths = flatten().filter(({ path }) => path && !/^\/(admin|api)\b/.test(path));
  for (const path of ["/", ...paths.map(({ path }) => path.replace(/:\w+|\*/g, game._id))])
    expect((await ask("writer", "GET", path)).text.replaceAll("SırReklam", ""), path).not.toMatch(SECRETS);
});

test("a change of role holds at once in an open session and for a token", async () => {
  const login = { username: "Ece", password: "ecenin-şifresi" };
  const id = await addAccount(makara, login);
  const [owner, panel] = [await openDashboard(makara), await openDashboard(makara, login)];
  const token = {
    Authorization: `Bearer ${(await makara.call("POST", "/api/auth/login", login)).body.token}`,
  };
  for (const [role, status] of Object.entries({ writer: 403, editor: 200 })) {
    await owner.save(`/admin/settings/accounts/edit/${id}`, { role, currentPassword: ADMIN.password });
    expect((await panel.get("/admin/campaigns")).status).toBe(status);
    expect((await makara.call("GET", "/api/campaigns", undefined, token)).status).toBe(status);
  }
});
