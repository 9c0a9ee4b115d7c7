import { afterAll, beforeAll, expect, test } from "vitest";
import routes from "../../app/routes";
import { startMakara } from "../support/makara.js";
import { addAccount, EDITOR, formOf } from "../support/panel.js";

const flatten = (entries, parent = "") =>
  entries.flatMap(({ id, file, path, children = [] }) => {
    const whole = path ? `${parent}/${path}` : parent;
    return [{ id: id ?? file.replace(/\.tsx?$/, ""), file, path: whole }, ...flatten(children, whole)];
  });

// By address or by folder, so that a route put outside the shell is caught too.
const CLOSED = flatten(routes).filter(
  ({ file, path }) =>
    path && (/^\/admin/i.test(path) || file.startsWith("routes/admin/")) && file !== "routes/admin/login.tsx",
);

let makara, game, ad, before, sessions;
const everything = () =>
  ["games", "ads", "drafts", "site_settings", "admins", "trash"].map((table) =>
    makara.sql(`select * from ${table}`),
  );

beforeAll(async () => {
  makara = await startMakara({ env: { STARTER_GAMES: "0" } });
  game = await makara.addGame({ title: "Saklı Oyun", isHidden: true });
  ad = await makara.addAd({ name: "Saklı Reklam", isActive: false });
  await addAccount(makara);
  await makara.admin("DELETE", `/api/games/${(await makara.addGame({ title: "Saklı Çöp" }))._id}`);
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
  const data = await makara.call(
    "GET",
    "/ADMIN/dashboard.data?_routes=routes/admin/dashboard",
    undefined,
    headers,
  );
  expect(data.text).toContain("Saklı Oyun");
  expect(data.headers.get("Cache-Control")).toBe("no-store");
  const unknown = await makara.call("GET", "/admin/no/such/page", undefined, headers);
  expect(unknown.headers.get("Location")).toBe("/admin/dashboard");
});

function urlsOf({ id, path }) {
  const address = path
    .replace(":id", path.includes("games") ? game._id : ad._id)
    .replace(":slug", "seker")
    .replace("*", "anything");
  const spellings = [address, address.replace("admin", "ADMIN"), address.replace("admin", "%61dmin")];
  const query = `id=${game._id}`;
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

const OWNERS_ONLY = /^\/admin\/(settings|backup|launch|trash\/empty)/;

test.each(CLOSED)("$path is open to each role that may use it, and to no other", async (route) => {
  const [url] = urlsOf(route);
  const ask = (role, method, url, body) => makara.call(method, url, body, { Cookie: sessions[role] });
  const isOpen = ({ status, headers }) => status < 400 && !headers.get("Location")?.includes("login");
  expect(isOpen(await ask("owner", "GET", url))).toBe(true);
  if (!OWNERS_ONLY.test(route.path)) return expect(isOpen(await ask("editor", "GET", url))).toBe(true);

  const fields = {
    name: "Yeni",
    wideWindows: "gate",
    username: "yeni",
    password: "yeni-şifre",
    role: "owner",
  };
  for (const url of urlsOf(route)) {
    for (const [method, body] of [["GET"], ["POST", formOf(fields)]]) {
      const { status, text } = await ask("editor", method, url, body);
      expect([status, text.includes("yalnızca site sahibinin")], `${method} ${url}`).toEqual([403, true]);
    }
  }
  expect(everything()).toEqual(before);
});
