import { afterAll, beforeAll, expect, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { fillPanel, PANEL_ROUTES as CLOSED } from "../support/panel-routes.js";
import { addAccount, EDITOR, formOf } from "../support/panel.js";

let makara, game, addressOf, before, sessions;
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
  ].map((table) => makara.sql(`select * from ${table}`));

beforeAll(async () => {
  makara = await startMakara({ env: { STARTER_GAMES: "0" } });
  ({ game, addressOf } = await fillPanel(makara, "Saklı"));
  await addAccount(makara);
  sessions = { owner: await makara.signIn(), editor: await makara.signIn(EDITOR) };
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

const OWNERS_ONLY = /^\/admin\/(settings|backup|(dashboard\/)?launch|trash\/empty)/;

test.each(CLOSED)("$path is open to each role that may use it, and to no other", async (route) => {
  const [url] = urlsOf(route);
  const ask = (role, method, url, body) => makara.call(method, url, body, { Cookie: sessions[role] });
  // A redirect may mean "not found", so it counts only where the route does nothing else.
  const onlyRedirects = /(logout|admin\/launch|\*)$/.test(route.path);
  const isOpen = ({ status, headers }) =>
    onlyRedirects ? headers.get("Location") === "/admin/dashboard" : status === 200;
  expect(isOpen(await ask("owner", "GET", url))).toBe(true);
  if (!OWNERS_ONLY.test(route.path)) return expect(isOpen(await ask("editor", "GET", url))).toBe(true);

  const fields = {
    name: "Yeni",
    wideWindows: "gate",
    username: "yeni",
    password: "yeni-şifre",
    role: "owner",
    milestone: "listDismissed",
  };
  for (const url of urlsOf(route)) {
    for (const [method, body] of [["GET"], ["POST", formOf(fields)]]) {
      const { status, text } = await ask("editor", method, url, body);
      expect([status, text.includes("yalnızca site sahibinin")], `${method} ${url}`).toEqual([403, true]);
    }
  }
  expect(everything()).toEqual(before);
});
