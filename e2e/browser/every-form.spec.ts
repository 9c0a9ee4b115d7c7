// Walks the route table, so that a new screen or form is covered without a new test. Each form's module is walked
// with scripts and without. e2e/http/every-form.test.ts walks it under each of its other screens too, over HTTP.
import { expect, hydrated, sendLogin, test as base } from "../support/browser.js";
import { editingAmong, SEED, startServices, walkEditingForm } from "../support/form-walk.js";
import { ADMIN } from "../support/makara.js";
import { fillPanel, hasAction, PANEL_ROUTES } from "../support/panel-routes.js";
import { clearProvokedFaults, menuEntry, overflowing, visitDashboard } from "../support/panel.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  services: async ({}, use) => {
    const services = await startServices();
    await use(services);
    services.stop();
  },
  settings: ({ services }, use) => use(services.settings),
});
test.use({ viewport: { width: 320, height: 568 }, actionTimeout: 30_000 });

/** A module that stands under several screens is tried under its first. */
const PAGES = PANEL_ROUTES.filter(
  (route) => route.file.endsWith(".tsx") && route === PANEL_ROUTES.find(({ file }) => file === route.file),
);

const LOST_LINE = /\S+: Sunucu yanıt vermedi$/;

async function open(page, { pathname, search = "" }, hasScripts) {
  await page.goto(pathname + search);
  if (hasScripts) await hydrated(page);
}

const onPost = (page, act) =>
  page.route(
    ({ pathname }) => pathname.startsWith("/admin"),
    (route) => (route.request().method() === "POST" ? act(route) : route.continue()),
  );

async function signInAgain(page) {
  await expect(page.getByRole("status")).toContainText("Oturumunuz sona erdi");
  await sendLogin(page);
  await expect(page.getByText("son gönderdiğiniz kaydedilmedi")).toBeVisible();
}

/** The names with a word that lacks its capital. A switch or a step in a list is named by a sentence, and an option may be somebody's name. */
async function namesNotInTitleCase(root) {
  const names = await root
    .locator(
      "h1, h2, h3, legend, dt:not(li *), th[scope=col], button, nav a, a[class*=button], summary:not(li *), option:not([value^='@']), label:not(:has([type=checkbox], [type=radio]))",
    )
    .evaluateAll((elements) =>
      elements.map((element) => {
        // The name comes first. A count or a summary may follow it.
        const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) if (texts.currentNode.data.trim()) return texts.currentNode.data;
        return "";
      }),
    );
  return names.filter((name) => /(^|[ (])\p{Ll}/u.test(name.replace(/ (ve|ile|veya|ya da) /g, " ")));
}

/** The first form of each kind in the dialog, or else on the screen. A list has the same one in every row. */
const plainFormsIn = (root) =>
  root.locator("form[method=post]").evaluateAll((forms) => {
    const kinds = forms.map(
      (form) => form.getAttribute("action") + [...form.querySelectorAll("[name]")].map(({ name }) => name),
    );
    return [...new Set(kinds)].map((kind) => kinds.indexOf(kind)).filter((at) => !forms[at].elements.base);
  });

/** A form that confirms or starts something, and has nothing to type but a password. */
async function walkPlainForm({ page, makara, javaScriptEnabled }, form, reopen) {
  const id = await form.getAttribute("id");
  // A form that leads to a dialog is refused there.
  const { pathname } = new URL(await form.getAttribute("action"), page.url());
  const tick = page.locator(`[form="${id}"][name=id]`).first();
  // What sends a form is its last button that isn't one of several, or else its first.
  const buttonsOf = (form) => form.locator("button:visible:not([type], [aria-hidden])");
  if (!id && (await buttonsOf(form).count()) === 0) return;
  const from = new URL(page.url()).pathname;
  async function send() {
    // That dialog covers the form, and has its own to try again with.
    const shown = new URL(page.url()).pathname === from ? form : page.locator("dialog form[method=post]");
    const saving = buttonsOf(shown).and(shown.locator(":not([name])"));
    const button = (await saving.count()) > 0 ? saving.last() : buttonsOf(shown).first();
    await expect(button).toHaveJSProperty("disabled", false);
    // A selection's bar takes no tap in its first moment, and a notice may lie over another button.
    await (id ? button.click() : button.press("Enter"));
  }
  async function expectAsItWas() {
    if (id) await expect(tick).toBeChecked();
    expect(new URL(page.url()).pathname).toBe(pathname);
  }
  async function fillIn() {
    if (id) await tick.check();
    for (const field of await form.locator("[type=password]").all()) await field.fill(ADMIN.password);
    for (const field of await form.locator("[type=file]").all())
      await field.setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from("a") });
  }
  await fillIn();

  // It is garbled, so that it starts nothing.
  await onPost(page, (route) =>
    route.continue({ headers: { ...route.request().headers(), "content-type": "multipart/form-data" } }),
  );
  await send();
  await expect(page.getByRole("alert")).toHaveText(/\S+: \S+/);
  await page.unrouteAll();

  if (javaScriptEnabled) {
    await expectAsItWas();
    await onPost(page, (route) => route.abort());
    await send();
    await expect(page.getByRole("alert").filter({ hasText: LOST_LINE })).toBeVisible();
    await expectAsItWas();
    await page.unrouteAll();
  } else {
    // The server couldn't read what was sent, so it has nothing to give back.
    await reopen();
    await fillIn();
  }

  makara.sql("delete from sessions");
  await send();
  await signInAgain(page);
  if (id) await expect(tick).toBeChecked();
  const kept = [makara.sql("select * from drafts"), await page.evaluate(() => ({ ...sessionStorage }))];
  expect(JSON.stringify(kept)).not.toContain(ADMIN.password);
}

/** What `walkEditingForm` needs of a real browser. */
function browserOf(page, makara, hasScripts) {
  const form = page.locator("form:has([name=base])");
  const saveButton = form.locator("button:not([type], [name], [aria-hidden])");
  const pickerHeading = page.getByRole("heading", { name: "Oyun Seç" });
  const textOf = async (selector) => (await page.locator(selector).allTextContents()).join(" ");
  const isPost = (request) => request.method() === "POST";
  // From the keyboard, because a notice may lie over the button.
  const press = (button) => button.press("Enter");

  /** Without scripts, each step loads a document, which can't be read until it is whole. */
  const step = (act) => Promise.all([hasScripts || page.waitForEvent("load"), act()]);

  async function send() {
    if (!hasScripts) return step(() => press(saveButton));
    await Promise.all([page.waitForResponse((response) => isPost(response.request())), press(saveButton)]);
    await expect(saveButton.and(page.locator(":disabled"))).toHaveCount(0);
  }
  async function openPicker() {
    await step(() => press(form.getByRole("button", { name: "Oyun Seç" })));
    await expect(pickerHeading).toBeVisible();
  }
  return {
    open: (address) => open(page, address, hasScripts),
    send,
    url: () => page.url(),
    linkTo: (label) => page.locator(`a[aria-label="${label}"]`).first().getAttribute("href"),
    formText: () => textOf("form"),
    // Saving the site's colour loads the document anew, and nothing can be read meanwhile.
    said: (role) => textOf(`[role=${role}]`).catch(() => "(loading)"),
    stored: () => page.evaluate(() => ({ ...sessionStorage })),
    attach: (name, file) => form.locator(`[name=${name}]`).setInputFiles(file),
    inputs: () =>
      form.evaluate((form) =>
        [...form.querySelectorAll("input[name], textarea, select")].map((input) => ({
          name: input.name,
          type: input.type.replace("-one", ""),
          value: input.value,
          checked: input.checked,
          isFixed: input.readOnly,
          isInvalid: input.hasAttribute("aria-invalid"),
          options: [...(input.options ?? [])].map(({ value }) => value),
        })),
      ),
    async type({ name, kind }, value) {
      const input = form.locator(`[name="${name}"]`);
      if (kind === "select") return input.selectOption(value);
      if (!["switch", "ticks", "radio"].includes(kind)) return input.fill(value);
      await input.evaluateAll((boxes, value) => {
        const isWanted = (box) => value === true || [value].flat().includes(box.value);
        for (const box of boxes) if (box.checked !== isWanted(box)) box.click();
      }, value);
    },
    unfold: () =>
      form.evaluate((form) => {
        for (const group of [form.closest("details"), ...form.querySelectorAll("details")])
          if (group) group.open = true;
      }),
    stages: {
      async "an ended session"() {
        makara.sql("delete from sessions");
        await step(() => press(saveButton));
        await step(() => signInAgain(page));
      },
      async "the picker and Back"() {
        await openPicker();
        await page.goBack();
      },
      async "the picker and a pick"() {
        await openPicker();
        await step(() => page.getByRole("link", { name: "3 Buzzing Wilds", exact: true }).click());
      },
      // Only scripts can keep what hasn't been sent.
      ...(hasScripts && {
        async "a lost line"() {
          await onPost(page, (route) => route.abort());
          await Promise.all([page.waitForEvent("requestfailed", isPost), press(saveButton)]);
          await expect(page.getByRole("alert").filter({ hasText: LOST_LINE })).toBeVisible();
          await page.unrouteAll();
        },
        async "a reload"() {
          await page.reload();
          await hydrated(page);
        },
        async "another screen and Back"() {
          const isDialog = (await page.locator("dialog").count()) > 0;
          await press(
            isDialog ? page.getByRole("link", { name: "Pencereyi kapat" }) : await menuEntry(page, "Yardım"),
          );
          await expect(form).toHaveCount(0);
          await page.goBack();
        },
      }),
    },
  };
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with scripts" : "without scripts", () => {
    test.use({ javaScriptEnabled });

    test("every plain form outlasts its mishaps, and every page fits and has its names in Title Case", async ({
      page,
      makara,
      javaScriptEnabled,
    }) => {
      test.setTimeout(400_000);
      const { addressOf } = await fillPanel(makara, "Uzun".repeat(29));
      await visitDashboard(page, makara);

      for (const route of PAGES) {
        await test.step(route.path, async () => {
          const root = page.locator(route.screen ? "dialog" : "main");
          const forms = root.locator("form[method=post]");
          const reopen = () => open(page, addressOf(route.path), javaScriptEnabled);
          await reopen();
          // That table has six columns, and scrolls in its own box.
          expect((await overflowing(page)).filter((name) => name !== "Günler")).toEqual([]);
          expect.soft(await namesNotInTitleCase(page.locator("body")), route.path).toEqual([]);
          // The picker closes to the form that asked.
          const closed = route.path.endsWith("/pick") ? route.path.replace(/pick$/, "new") : route.screen;
          if (route.screen)
            await expect(page.getByRole("link", { name: "Pencereyi kapat" })).toHaveAttribute(
              "href",
              new RegExp(`^${addressOf(closed).pathname}(#\\w+)?$`),
            );
          // A job's dialog has its form only while one runs.
          if (hasAction(route) && !route.path.endsWith("/job"))
            expect(await forms.count()).toBeGreaterThan(0);

          const indexes = await plainFormsIn(root);
          for (const index of indexes) {
            if (index !== indexes[0]) await reopen();
            await walkPlainForm({ page, makara, javaScriptEnabled }, forms.nth(index), reopen);
          }
        });
      }
      await clearProvokedFaults(makara);
    });

    test(`every editing form keeps what was typed at every stage, and stores it (seed ${SEED})`, async ({
      page,
      makara,
      services,
      javaScriptEnabled,
    }) => {
      test.setTimeout(400_000);
      const site = { makara, services, expect, ...(await fillPanel(makara, "Saklı")) };
      await visitDashboard(page, makara);
      for (const route of await editingAmong(PAGES, site))
        await test.step(route.path, () =>
          walkEditingForm(site, browserOf(page, makara, javaScriptEnabled), route),
        );
      await clearProvokedFaults(makara);
    });
  });
}
