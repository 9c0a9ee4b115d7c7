// Walks the route table, so that a new screen or form is covered without a new test. e2e/http/every-form.test.ts
// does the same without scripts.
import { expect, hydrated, sendLogin, test } from "../support/browser.js";
import { ADMIN } from "../support/makara.js";
import { fillPanel, hasAction, PANEL_ROUTES } from "../support/panel-routes.js";
import { clearProvokedFaults, overflowing, refuseWrites, visitDashboard } from "../support/panel.js";

test.use({ viewport: { width: 320, height: 568 }, settings: { STARTER_GAMES: "0" } });

const SECRET = "saklı-kalmalı";
/** A module that stands under several screens is tried under its first. */
const PAGES = PANEL_ROUTES.filter(
  (route) => route.file.endsWith(".tsx") && route === PANEL_ROUTES.find(({ file }) => file === route.file),
);

/** Types in each field of the form, and returns what a form that loses nothing has afterwards. */
async function fillIn(form) {
  await form.evaluate((form) => form.querySelectorAll("details").forEach((group) => (group.open = true)));
  const typed = {};
  const texts = {
    text: "Yazılan",
    textarea: "Bir\nİki",
    date: "2031-02-03",
    color: "#123456",
    password: SECRET,
  };
  const fields = await form.evaluate((form) =>
    [...form.elements].map((field) => ({
      name: field.name,
      type: field.type,
      readOnly: field.readOnly || !field.checkVisibility(),
    })),
  );
  for (const { name, type, readOnly } of fields) {
    const field = form.locator(`[name="${name}"]`);
    if (type === "file" && name === "file")
      await field.setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from("a") });
    if (!name || readOnly || !texts[type]) continue;
    // The password that is asked for again is right, or the address would soon be refused for guessing.
    await field.fill(name === "currentPassword" ? ADMIN.password : texts[type]);
    if (type !== "password" && name !== "code") typed[name] = texts[type];
  }
  return typed;
}

const valuesOf = (form, names) =>
  form.evaluate(
    (form, names) => Object.fromEntries(names.map((name) => [name, form.elements[name].value])),
    names,
  );

/** The first form of each kind in the dialog, or else on the screen. A list has the same one in every row. */
const formsIn = (root) =>
  root.locator("form[method=post]").evaluateAll((forms) => {
    const kinds = forms.map(
      (form) => form.getAttribute("action") + [...form.querySelectorAll("[name]")].map(({ name }) => name),
    );
    return [...new Set(kinds)].map((kind) => kinds.indexOf(kind));
  });

async function walk({ page, makara }, address, { screen }) {
  const root = page.locator(screen ? "dialog" : "main");
  async function open() {
    await page.goto(address.pathname + address.search);
    await hydrated(page);
  }
  await open();
  // That table has six columns, and scrolls in its own box.
  expect((await overflowing(page)).filter((name) => name !== "Günlere göre")).toEqual([]);
  if (screen)
    await expect(page.getByRole("link", { name: "Pencereyi kapat" })).toHaveAttribute(
      "href",
      address.closesTo,
    );

  const forms = await formsIn(root);
  for (const index of forms) {
    if (index !== forms[0]) await open();
    const form = root.locator("form[method=post]").nth(index);
    const [typed, id] = [await fillIn(form), await form.getAttribute("id")];
    // What sends a form is its last button that isn't one of several, or else its first.
    const buttons = form.locator("button:visible:not([type], [aria-hidden])");
    const saving = buttons.and(form.locator(":not([name])"));
    async function send() {
      if (id) await page.locator(`[form="${id}"][name=id]`).first().check();
      // A selection's bar takes no tap in its first moment.
      await ((await saving.count()) > 0 ? saving.last() : buttons.first()).click({ force: !id });
    }
    if (!id && (await buttons.count()) === 0) continue;
    async function expectAsTyped() {
      await expect.poll(() => valuesOf(form, Object.keys(typed))).toEqual(typed);
      expect(new URL(page.url()).pathname).toBe(address.pathname);
    }
    const onPost = (act) =>
      page.route(
        ({ pathname }) => pathname.startsWith("/admin"),
        (route) => (route.request().method() === "POST" ? act(route) : route.continue()),
      );

    // The database refuses what is typed. A form with nothing to type may only start something, so it is garbled.
    if (Object.keys(typed).length === 0)
      await onPost((route) =>
        route.continue({ headers: { ...route.request().headers(), "content-type": "multipart/form-data" } }),
      );
    await send();
    await expect(page.getByRole("alert")).toHaveText(/\S+: \S+/);
    await expectAsTyped();
    await page.unrouteAll();

    await onPost((route) => route.abort());
    await send();
    await expect(page.getByRole("alert").filter({ hasText: /\S+: Sunucu yanıt vermedi$/ })).toBeVisible();
    await expectAsTyped();
    await page.unrouteAll();

    makara.sql("delete from sessions");
    await send();
    await expect(page.getByRole("status")).toContainText("Oturumunuz sona erdi");
    await sendLogin(page);
    await expect(page.getByText("son gönderdiğiniz kaydedilmedi")).toBeVisible();
    await expect.poll(() => valuesOf(form, Object.keys(typed))).toEqual(typed);
    expect(
      JSON.stringify([
        makara.sql("select * from drafts"),
        await page.evaluate(() => ({ ...sessionStorage })),
      ]),
    ).not.toContain(SECRET);
  }
  return forms.length;
}

test("every form outlasts a refusal, a cut line and an ended session, and no page scrolls sideways", async ({
  page,
  makara,
}) => {
  test.setTimeout(400_000);
  const { addressOf } = await fillPanel(makara, "Uzun".repeat(29));
  await visitDashboard(page, makara);
  refuseWrites(makara, "insert on history_items", "new.action <> 'signed in'");
  refuseWrites(makara, "insert on milestones");

  for (const route of PAGES) {
    await test.step(route.path, async () => {
      // The picker closes to the form that asked.
      const closed = route.path.endsWith("/pick") ? route.path.replace(/pick$/, "new") : route.screen;
      const closesTo = new RegExp(`^${addressOf(closed).pathname}(#\\w+)?$`);
      const count = await walk({ page, makara }, { ...addressOf(route.path), closesTo }, route);
      // A job's dialog has its form only while one runs.
      if (hasAction(route) && !route.path.endsWith("/job")) expect(count).toBeGreaterThan(0);
    });
  }
  await clearProvokedFaults(makara);
});
