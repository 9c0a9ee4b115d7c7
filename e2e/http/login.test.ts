import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ADMIN, runMakara, startMakara } from "../support/makara.js";
import { DASHBOARD, formOf } from "../support/panel.js";

let makara;
beforeAll(async () => {
  makara = await startMakara({ env: { TRUST_PROXY: "1", STARTER_GAMES: "0" }, now: "2027-03-01T09:00:00Z" });
});
afterAll(() => makara.stop());

const from = (address) => ({ "X-Forwarded-For": address });
const WRONG = { ...ADMIN, password: "yanlış-şifre" };
const viaApi = (login, headers) => makara.call("POST", "/api/auth/login", login, headers);
const viaForm = (login, headers) => makara.call("POST", "/admin/login", formOf(login), headers);
const opensPanel = async (headers) =>
  (await makara.call("GET", DASHBOARD, undefined, headers)).status === 200;
const opensApi = async (headers) =>
  (await makara.call("GET", "/api/stats", undefined, headers)).status === 200;
const newBearer = async () => ({ Authorization: `Bearer ${(await viaApi(ADMIN)).body.token}` });

describe("signing in", () => {
  test("a wrong name and a wrong password get the same answer, and the name stays in the form", async () => {
    for (const login of [WRONG, { ...ADMIN, username: "başkası" }]) {
      const { status, text, headers } = await viaForm(login);
      expect(status).toBe(401);
      expect(text).toContain("Kullanıcı adı ya da şifre hatalı");
      expect(text).toContain(`value="${login.username}"`);
      expect(text).not.toContain(login.password);
      expect(headers.has("Set-Cookie")).toBe(false);
    }
  });

  test("the cookie is HttpOnly and Lax, and Secure on https", async () => {
    const cookie = (await viaForm(ADMIN)).headers.get("Set-Cookie");
    expect(cookie).toMatch(/HttpOnly; SameSite=Lax/);
    expect(cookie).not.toContain("Secure");
    expect((await viaForm(ADMIN, { "X-Forwarded-Proto": "https" })).headers.get("Set-Cookie")).toContain(
      "Secure",
    );
  });

  test("an address gets ten guesses in 15 minutes, those in flight included, and locks out no other", async () => {
    const guesses = await Promise.all(Array.from({ length: 14 }, () => viaApi(WRONG, from("192.0.2.1"))));
    expect(guesses.map(({ status }) => status).sort()).toEqual([
      ...Array(10).fill(401),
      ...Array(4).fill(429),
    ]);

    const refused = await viaForm(ADMIN, from("192.0.2.1"));
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("Retry-After"))).toBeGreaterThan(0);
    expect(refused.text).toContain("Çok fazla hatalı deneme yapıldı");
    expect((await viaApi(ADMIN, from("192.0.2.2"))).status).toBe(200);

    await makara.setClock("2027-03-01T09:20:00Z");
    expect((await viaApi(ADMIN, from("192.0.2.1"))).status).toBe(200);
  });

  test("the addresses of one IPv6 subscriber share their guesses", async () => {
    await Promise.all(
      Array.from({ length: 10 }, (_, index) => viaApi(WRONG, from(`2001:db8::${index + 1}`))),
    );
    expect((await viaApi(ADMIN, from("2001:db8::ffff"))).status).toBe(429);
    expect((await viaApi(ADMIN, from("2001:db8:0:1::1"))).status).toBe(200);
  });
});

describe("sessions", () => {
  test("a cookie opens only the panel and a token only the API, and neither is stored as it is", async () => {
    const Cookie = await makara.signIn();
    const cookieToken = JSON.parse(atob(decodeURIComponent(Cookie.split("=")[1])));
    const { token } = (await viaApi(ADMIN)).body;
    const tokenAsCookie = `makara_session=${encodeURIComponent(btoa(JSON.stringify(token)))}`;

    expect(await opensPanel({ Cookie })).toBe(true);
    expect(await opensApi({ Cookie, Authorization: `Bearer ${cookieToken}` })).toBe(false);
    expect(await opensPanel({ Cookie: tokenAsCookie, Authorization: `Bearer ${token}` })).toBe(false);
    expect(await opensPanel({ Cookie: "makara_session=%%%" })).toBe(false);

    const kept = JSON.stringify([makara.sql("select * from sessions, admins"), makara.output]);
    for (const secret of [token, cookieToken, ADMIN.password]) expect(kept).not.toContain(secret);
  });

  test("logging out ends that session and no other", async () => {
    const [first, second] = [{ Cookie: await makara.signIn() }, { Cookie: await makara.signIn() }];
    const [firstToken, secondToken] = [await newBearer(), await newBearer()];
    const left = await makara.call("POST", "/admin/logout", formOf({}), first);
    await makara.call("POST", "/api/auth/logout", undefined, firstToken);

    expect(left.headers.get("Location")).toBe("/admin/login");
    expect([await opensPanel(first), await opensPanel(second)]).toEqual([false, true]);
    expect([await opensApi(firstToken), await opensApi(secondToken)]).toEqual([false, true]);
  });

  test("both kinds end after 30 days", async () => {
    await makara.setClock("2027-04-01T09:00:00Z");
    const [cookie, bearer] = [{ Cookie: await makara.signIn() }, await newBearer()];
    await makara.setClock("2027-05-01T08:00:00Z");
    expect([await opensPanel(cookie), await opensApi(bearer)]).toEqual([true, true]);
    await makara.setClock("2027-05-01T10:00:00Z");
    expect([await opensPanel(cookie), await opensApi(bearer)]).toEqual([false, false]);
  });

  test("reset-password, while the server runs, gives a new password and signs everyone out", async () => {
    const [cookie, bearer] = [{ Cookie: await makara.signIn() }, await newBearer()];
    const { code, stdout } = await runMakara(["reset-password"], { folder: makara.folder });
    const password = /Password: (\S+)/.exec(stdout)[1];

    expect(code).toBe(0);
    expect([await opensPanel(cookie), await opensApi(bearer)]).toEqual([false, false]);
    expect((await viaApi(ADMIN)).status).toBe(401);
    expect((await viaApi({ ...ADMIN, password })).status).toBe(200);
  });
});
