// A stolen password or session: the limits on wrong tries, the alarm, and the recovery codes.
import { expect, onTestFinished, test } from "vitest";
import { scratchFolders } from "../support/folders.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { addAccount, EDITOR, formOf, openDashboard, PROOF, refuseWrites } from "../support/panel.js";
import { codeAt, codesIn, confirmCodes, SECOND_STEP, turnOnSecondStep } from "../support/second-step.js";
import { connectTelegram, startTelegram } from "../support/telegram.js";

const scratch = scratchFolders();
const minute = (count) => `2027-04-10T07:${String(count).padStart(2, "0")}:01+03:00`;
const NEW = "yepyeni-şifre";
const NEW_PASSWORD = { newPassword: NEW, repeatedPassword: NEW };
const EDITORS_PROOF = { currentPassword: EDITOR.password };

async function start({ env, folder } = {}) {
  const makara = await startMakara({ now: minute(0), folder, env: { STARTER_GAMES: "0", ...env } });
  onTestFinished(() => makara.stop());
  const logIn = async (fields) =>
    (await makara.call("POST", "/api/auth/login", { ...ADMIN, ...fields })).status;
  return { makara, logIn };
}

async function repeat(times, work) {
  const results = [];
  while (results.length < times) results.push(await work());
  return results;
}

test("wrong logins and a session's wrong confirmations each use up only their own tries", async () => {
  const { makara, logIn } = await start();
  const id = await addAccount(makara);
  const [owner, stolen] = [await openDashboard(makara), await openDashboard(makara)];
  const guess = () => stolen.post("/admin/account", { ...NEW_PASSWORD, currentPassword: "tahmin" });
  expect((await repeat(11, guess)).map(({ status }) => status)).toEqual([...Array(10).fill(400), 429]);

  const forgotten = () => logIn({ ...EDITOR, password: "unutulan" });
  expect(await repeat(11, forgotten)).toEqual([...Array(10).fill(401), 429]);
  const helped = await owner.post(`/admin/settings/accounts/edit/${id}`, {
    role: "editor",
    newPassword: NEW,
    ...PROOF,
  });
  expect((await owner.follow(helped)).words).toContain("Hesap güncellendi");
});

test("a thief's wrong codes stop neither the change of the password nor the sign-in after it", async () => {
  const { makara, logIn } = await start();
  const owner = await openDashboard(makara);
  const { secret, recovery } = await turnOnSecondStep(owner, minute(0));
  const stolen = await openDashboard(makara, { ...ADMIN, code: recovery[0] });
  const code = codeAt(secret, minute(30));
  const limited = [...Array(5).fill(401), 429];
  expect(await repeat(6, () => logIn({ code }))).toEqual(limited);
  expect(
    await repeat(6, async () => (await stolen.post(`${SECOND_STEP}/off`, { ...PROOF, code })).status),
  ).toEqual(limited);

  await makara.setClock(minute(1));
  const changed = await owner.post("/admin/account", {
    ...NEW_PASSWORD,
    ...PROOF,
    code: codeAt(secret, minute(1)),
  });
  expect(changed.status).toBe(303);
  await makara.setClock(minute(2));
  expect(await logIn({ password: NEW, code: codeAt(secret, minute(2)) })).toBe(200);
});

test("a run of wrong codes is told to the account, the owners and Telegram, until the password is changed", async () => {
  const telegram = await startTelegram();
  onTestFinished(telegram.stop);
  const site = { folder: scratch(), env: { TELEGRAM_API_URL: telegram.url, TRUST_PROXY: "1" } };
  let { makara } = await start(site);
  const colleague = { username: "Can", password: "canın-şifresi" };
  const id = await addAccount(makara);
  await addAccount(makara, colleague);
  await connectTelegram(await openDashboard(makara), telegram);
  const { secret, recovery } = await turnOnSecondStep(
    await openDashboard(makara, EDITOR),
    minute(0),
    EDITORS_PROOF,
  );
  const wrong = { ...EDITOR, code: codeAt(secret, minute(30)) };
  const guess = () => makara.call("POST", "/api/auth/login", wrong, { "X-Forwarded-For": "203.0.113.1" });
  const ALARM = /(Şifreniz|"Ayşe" hesabının şifresi) başkasının elinde olabilir/g;
  const alarmsSent = () => telegram.messages.flatMap(({ text }) => text.match(ALARM) ?? []);
  async function alarmsShown(password = EDITOR.password) {
    const shown = [];
    for (const login of [ADMIN, { ...EDITOR, password, code: recovery.pop() }, colleague])
      shown.push((await (await openDashboard(makara, login)).get()).words.match(ALARM));
    return shown;
  }

  // Slips that end in a right code don't add up.
  for (const at of [0, 16]) {
    await makara.setClock(minute(at));
    await repeat(3, guess);
    expect(await alarmsShown()).toEqual([null, null, null]);
  }
  await makara.setClock(minute(40));
  await repeat(5, guess);
  await expect.poll(alarmsSent).toHaveLength(1);

  await makara.stop();
  ({ makara } = await start(site));
  await makara.setClock(minute(41));
  await guess();
  const shown = [
    ['"Ayşe" hesabının şifresi başkasının elinde olabilir'],
    ["Şifreniz başkasının elinde olabilir"],
    null,
  ];
  expect(await alarmsShown()).toEqual(shown);

  // An account's change has Telegram look again.
  const owner = await openDashboard(makara);
  const edit = (fields) =>
    owner.post(`/admin/settings/accounts/edit/${id}`, { role: "editor", ...fields, ...PROOF });
  await edit({ removesSecondStep: "on" });
  await expect.poll(() => telegram.messages.at(-1).text).toContain("giriş kaldırıldı");
  expect(await alarmsShown()).toEqual(shown);
  await edit({ newPassword: NEW });
  await expect.poll(() => telegram.messages.at(-1).text).toContain("şifre değiştirildi");
  expect([await alarmsShown(NEW), alarmsSent().length]).toEqual([[null, null, null], 1]);
});

test("a sign-in spends no code when one of its writes fails, and wrong codes are limited meanwhile", async () => {
  const { makara, logIn } = await start();
  const { secret, recovery } = await turnOnSecondStep(await openDashboard(makara), minute(0));
  await makara.setClock(minute(1));
  const typed = JSON.stringify({ formId: "a", title: "Yarım kalan" });
  const codes = [recovery[0], codeAt(secret, minute(1))];
  const send = async (code) =>
    (await makara.call("POST", "/admin/login", formOf({ ...ADMIN, code, typed }))).status;
  for (const table of ["sessions", "history", "drafts"]) {
    refuseWrites(makara, `insert on ${table}`);
    for (const code of codes) expect(await send(code), table).toBe(500);
    makara.sql(`drop trigger insert_on_${table}`);
  }
  for (const code of codes) expect([await send(code), await send(code)]).toEqual([303, 401]);

  refuseWrites(makara, "insert on wrong_codes");
  const code = codeAt(secret, minute(30));
  expect(await repeat(6, () => logIn({ code }))).toEqual([...Array(5).fill(401), 429]);
});

test("recovery codes are shown to their session until they are confirmed, and can be renewed when few are left", async () => {
  const { makara, logIn } = await start();
  await addAccount(makara);
  const panel = await openDashboard(makara);
  const [, secret] = /secret=(\w+)/.exec((await panel.get(SECOND_STEP)).text);
  const first = await panel.follow(
    await panel.post(SECOND_STEP, { ...PROOF, code: codeAt(secret, minute(0)) }),
  );
  const codes = codesIn(first);
  expect([codes.length, codesIn(await panel.get(SECOND_STEP))]).toEqual([10, codes]);
  const stored = JSON.stringify(
    ["admins", "unconfirmed_codes", "history_items"].map((table) => makara.sql(`select * from ${table}`)),
  );
  expect(stored.replaceAll("-", "")).not.toContain(codes[0].replaceAll("-", ""));
  const other = await openDashboard(makara, { ...ADMIN, code: codes.pop() });
  expect(codesIn(await other.get(SECOND_STEP))).toBeNull();

  const lineOf = async (panel) =>
    new RegExp(`href="${SECOND_STEP}"[^>]*>([^<]*)`).exec((await panel.get()).text)?.[1];
  expect(await lineOf(panel)).toContain("henüz onaylamadınız");
  await confirmCodes(panel, first);
  expect([codesIn(await panel.get(SECOND_STEP)), await lineOf(panel)]).toEqual([null, undefined]);

  await repeat(6, () => logIn({ code: codes.pop() }));
  expect(await lineOf(panel)).toContain("3 kurtarma kodunuz kaldı");
  expect(await lineOf(await openDashboard(makara, EDITOR))).toBeUndefined();
  expect((await panel.post(SECOND_STEP, { step: "renew", ...PROOF })).words).toContain("kodu gerekli");
  const second = await panel.follow(
    await panel.post(SECOND_STEP, { step: "renew", ...PROOF, code: codes.pop() }),
  );
  // A tab that still shows the first codes doesn't confirm the second.
  const stale = await panel.follow(await confirmCodes(panel, first));
  expect([stale.words, codesIn(stale)]).toEqual([
    expect.stringContaining("kodlarınız değişti"),
    codesIn(second),
  ]);
  await confirmCodes(panel, second);
  expect([
    await logIn({ code: codes[0] }),
    await logIn({ code: codesIn(second)[0] }),
    await lineOf(panel),
  ]).toEqual([401, 200, undefined]);
});
