import { expect, onTestFinished, test } from "vitest";
import { ACCESS, startBucket } from "../support/bucket.js";
import { ADMIN, runMakara, startMakara } from "../support/makara.js";
import { addAccount, EDITOR, formOf, openDashboard, PROOF, wordsOf } from "../support/panel.js";
import { backUp } from "../support/restores.js";
import { codeAt, turnOnSecondStep } from "../support/second-step.js";
import { connectTelegram, startTelegram } from "../support/telegram.js";

const minute = (count) => `2027-04-10T07:${String(count).padStart(2, "0")}:01+03:00`;

async function start(env) {
  const makara = await startMakara({ now: minute(0), env: { STARTER_GAMES: "0", TRUST_PROXY: "1", ...env } });
  onTestFinished(() => makara.stop());
  const logIn = (fields, address = "203.0.113.1") =>
    makara.call("POST", "/api/auth/login", { ...ADMIN, ...fields }, { "X-Forwarded-For": address });
  return { makara, logIn, panel: await openDashboard(makara) };
}

test("a code is asked for, works once, and is limited for the account; turning it on ends the other sessions", async () => {
  const { makara, logIn, panel } = await start();
  const other = await openDashboard(makara);
  await makara.getToken();
  const refused = await panel.post("/admin/account/second-step", { ...PROOF, code: "123456" });
  expect(refused.words).toContain("süresi doldu");
  const { secret, recovery } = await turnOnSecondStep(panel, minute(0));
  expect(new Set(recovery).size).toBe(10);
  expect(JSON.stringify(makara.sql("select * from admins"))).not.toContain(recovery[0].slice(0, 4) + "-");
  expect((await panel.get("/admin/account/second-step")).words).not.toContain(recovery[0]);
  expect([
    (await other.get()).status,
    (await makara.admin("GET", "/api/stats")).status,
    (await panel.get()).status,
  ]).toEqual([303, 401, 200]);

  expect((await logIn()).body).toMatchObject({
    success: false,
    fields: { code: expect.stringContaining("gerekli") },
  });
  expect((await logIn({ password: "yanlış-şifre" })).body.fields).toBeUndefined();
  await makara.setClock(minute(1));
  const twice = await Promise.all([1, 2].map(() => logIn({ code: codeAt(secret, minute(1)) })));
  expect(twice.map(({ status }) => status).sort()).toEqual([200, 401]);

  await makara.setClock(minute(2));
  for (let count = 0; count < 5; count++)
    expect((await logIn({ code: codeAt(secret, minute(30)) }, `198.51.100.${count}`)).status).toBe(401);
  expect((await logIn({ code: codeAt(secret, minute(2)) }, "198.51.100.9")).status).toBe(429);
  const statuses = [
    (await logIn({ code: recovery[0].toUpperCase() })).status,
    (await logIn({ code: recovery[0] })).status,
  ];
  expect(statuses).toEqual([200, 401]);

  const { stdout } = await runMakara(["reset-password"], makara);
  expect((await logIn({ password: /Password: (\w+)/.exec(stdout)[1] })).status).toBe(200);
});

test("without scripts, the code has a page of its own, and a form that was waiting comes back after it", async () => {
  const { makara, panel } = await start();
  const { recovery } = await turnOnSecondStep(panel, minute(0));
  const login = "/admin/login?next=/admin/pages/new";
  const typed = JSON.stringify({ formId: "a", title: "Yarım kalan" });
  const send = (fields) => makara.call("POST", login, formOf({ ...fields, typed }));
  const asked = await send(ADMIN);
  expect(asked.text).not.toContain(ADMIN.password);
  const [, ticket] = /name="ticket" value="(\w+)"/.exec(asked.text);
  const wrong = await send({ ticket, code: "000000" });
  expect([wordsOf(wrong.text), wrong.text]).toEqual([
    expect.stringContaining("kodu hatalı"),
    expect.stringMatching(new RegExp(`Yarım kalan.*${ticket}`)),
  ]);

  const { headers } = await send({ ticket, code: recovery[0] });
  const Cookie = headers
    .getSetCookie()
    .find((cookie) => cookie.startsWith("makara_session"))
    .split(";")[0];
  expect((await makara.call("GET", headers.get("Location"), undefined, { Cookie })).text).toContain(
    'value="Yarım kalan"',
  );
  expect(wordsOf((await send({ ticket, code: recovery[1] })).text)).toContain("süre doldu");
});

test("what could lock the owner out asks for the password and a code, and Telegram hears of it at once", async () => {
  const telegram = await startTelegram();
  onTestFinished(telegram.stop);
  const { makara, panel } = await start({ TELEGRAM_API_URL: telegram.url });
  await connectTelegram(panel, telegram);
  const id = await addAccount(makara);
  await turnOnSecondStep(await openDashboard(makara, EDITOR), minute(0), {
    currentPassword: EDITOR.password,
  });
  const { recovery } = await turnOnSecondStep(panel, minute(0));
  const s3 = await startBucket();
  onTestFinished(s3.stop);
  const bucket = { address: s3.url, ...ACCESS };
  await backUp(makara, "a.tar.gz");
  const password = { newPassword: "yepyeni-şifre", repeatedPassword: "yepyeni-şifre" };
  const before = makara.sql("select * from admins");
  for (const [path, fields] of Object.entries({
    account: password,
    "account/second-step/off": {},
    "settings/accounts/new": { username: "Hırsız", password: "hırsızın-şifresi", role: "owner" },
    [`settings/accounts/edit/${id}`]: { role: "owner" },
    [`settings/accounts/remove/${id}`]: {},
    "settings/backup/bucket": bucket,
    "settings/backup/adopt?folder=a": {},
    "settings/backup/download": {},
    "settings/backup/delete?name=a.tar.gz": {},
    "settings/backup/restore?name=a.tar.gz": {},
  })) {
    expect((await panel.post(`/admin/${path}`, { ...fields, code: recovery[0] })).words, path).toContain(
      "Mevcut Şifre gerekli",
    );
    expect((await panel.post(`/admin/${path}`, { ...fields, ...PROOF })).words, path).toContain(
      "doğrulama kodu gerekli",
    );
  }
  expect(makara.sql("select * from admins")).toEqual(before);
  expect((await panel.get("/admin/backup")).location).toBe("/admin/settings/backup/download");
  const same = { newPassword: ADMIN.password, repeatedPassword: ADMIN.password, ...PROOF };
  expect((await panel.post("/admin/account", same)).words).toContain("şimdiki şifreyle aynı olamaz");

  const changes = {
    role: "owner",
    newPassword: "verilen-şifre",
    removesSecondStep: "on",
    ...PROOF,
    code: recovery[0],
  };
  await panel.post(`/admin/settings/accounts/edit/${id}`, changes);
  const colleague = await openDashboard(makara, { ...EDITOR, password: "verilen-şifre" });
  expect((await colleague.get("/admin/settings")).status).toBe(200);
  await expect
    .poll(() => telegram.messages.map(({ text }) => /"Ayşe" (.*) \(yapan/.exec(text)?.[1]).filter(Boolean))
    .toEqual([
      "hesabı eklendi",
      "hesabı için iki adımlı giriş açıldı",
      "hesabının yetkisi değiştirildi",
      "hesabı için şifre değiştirildi",
      "hesabı için iki adımlı giriş kaldırıldı",
    ]);
});

test("'Hesabım' lists the account's sessions and ends them, and history has the panel's sign-ins", async () => {
  const { makara, panel } = await start();
  const userAgent =
    "Mozilla/5.0 (Linux; Android 13) AppleWebKit/537.36 SamsungBrowser/23.0 Chrome/115.0 Mobile Safari/537.36";
  await makara.setClock(minute(1));
  await makara.call("POST", "/admin/login", formOf(ADMIN), {
    "User-Agent": userAgent,
    "X-Forwarded-For": "203.0.113.77",
  });
  await makara.getToken();
  await makara.setClock(minute(20));
  await makara.admin("GET", "/api/stats");
  const { words, text } = await panel.get("/admin/account");
  expect(words).toMatch(
    /Bu tarayıcı.*node +API +Son kullanım: 10\.04\.2027 07:20.*Samsung Internet, Android +Son kullanım: 10\.04\.2027 07:01/,
  );
  const history = (await panel.get("/admin/history")).words;
  expect(history.match(/ile panele giriş yapıldı/g)).toHaveLength(2);
  expect(text + history).not.toContain("203.0.113");

  await panel.post("/admin/account", {
    intent: "end",
    session: /name="session" value="(\w+)"/.exec(text)[1],
  });
  expect([
    (await makara.admin("GET", "/api/stats")).status,
    makara.sql("select * from sessions").length,
  ]).toEqual([401, 2]);
  await panel.post("/admin/account", { intent: "end" });
  expect([(await panel.get()).status, makara.sql("select * from sessions").length]).toEqual([200, 1]);
});
