// An account is shown only what its role may open, and only the text that it typed itself.
import { decodeHTML } from "entities";
import { afterAll, beforeAll, expect, test } from "vitest";
import { untouchedFields } from "../support/forms.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { fillPanel } from "../support/panel-routes.js";
import { addAccount, DASHBOARD, EDITOR, formOf, openDashboard } from "../support/panel.js";

let makara, owner, editor;
beforeAll(async () => {
  makara = await startMakara({ env: { STARTER_GAMES: "0" } });
  await fillPanel(makara, "Ortak");
  await addAccount(makara);
  [owner, editor] = [await openDashboard(makara), await openDashboard(makara, EDITOR)];
});
afterAll(() => makara.stop());

test("an editor's history has the library, the old addresses and their own account, and no setting or colleague", async () => {
  await owner.save("/admin/settings", { contactText: "Sahibin ayarı" });
  await editor.save("/admin/games/addresses", { oldAddresses: "/eski-blog", target: "/" });
  const pagesOf = async (panel) =>
    (await panel.get("/admin/history")).words + (await panel.get("/admin/history?page=2")).words;
  const [all, shown] = [await pagesOf(owner), await pagesOf(editor)];
  for (const shared of [/Oyun +Ortak +eklendi/, /eski-blog/, /Ayşe +ile panele giriş/])
    expect(shown).toMatch(shared);
  for (const hidden of [/Sahibin ayarı/, /\/v1/, /admin +ile panele giriş/, /Hesap +Ortak +eklendi/]) {
    expect(all).toMatch(hidden);
    expect(shown).not.toMatch(hidden);
  }
});

const NEW_GAME = `${DASHBOARD}/games/new`;
const typedForm = async () => ({
  ...untouchedFields((await owner.get(NEW_GAME)).text),
  title: "Sahibin metni",
});

test("a form that waits at the login comes back only for the account that typed it", async () => {
  const login = `/admin/login?next=${NEW_GAME}`;
  const form = await typedForm();
  const waiting = await makara.call("POST", `${login}&resent=1`, formOf(form));
  const typed = decodeHTML(/name="typed" value="([^"]*)"/.exec(waiting.text)[1]);
  const signIn = async (account) =>
    (await makara.call("POST", login, formOf({ ...account, typed }))).headers.get("Location");

  expect([await signIn(EDITOR), (await editor.post(`${login}&resent=1`, form)).location]).toEqual([
    DASHBOARD,
    DASHBOARD,
  ]);
  expect(makara.sql("select * from drafts")).toEqual([]);
  const back = await signIn(ADMIN);
  expect((await owner.get(back)).text).toContain("Sahibin metni");
  expect((await editor.get(back)).text).not.toContain("Sahibin metni");
});

test("Back to another account's draft or refused form shows and saves nothing of it", async () => {
  const form = await typedForm();
  const { location } = await owner.post(NEW_GAME, { ...form, intent: "pick" });
  const draft = location.replace("/pick", "/new");
  expect((await owner.get(draft)).text).toContain("Sahibin metni");
  expect((await editor.get(draft)).text).not.toContain("Sahibin metni");

  const resent = await editor.post(NEW_GAME, form);
  expect(resent.text).not.toContain("Sahibin metni");
  expect((await editor.follow(resent)).words).toContain("başka bir hesapla doldurulduğu için kaydedilmedi");
});
