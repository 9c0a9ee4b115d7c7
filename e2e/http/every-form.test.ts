// Walks the route table as a browser without scripts does, so that a new screen or form is covered without a new test.
import { DomUtils, parseDocument } from "htmlparser2";
import { afterAll, beforeAll, expect, test } from "vitest";
import { editingAmong, SEED, startServices, walkEditingForm } from "../support/form-walk.js";
import { all, fieldsOf, named, typeOf, valueOf } from "../support/forms.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { fillPanel, hasAction, PANEL_ROUTES } from "../support/panel-routes.js";

let makara, services, site;
const cookies = new Map();

beforeAll(async () => {
  services = await startServices();
  makara = await startMakara({ env: services.settings });
  site = { makara, services, expect, ...(await fillPanel(makara, "Saklı")) };
  cookies.set(...(await makara.signIn()).split("="));
});
afterAll(async () => {
  await makara.stop();
  services.stop();
});

/** Follows redirects. A page keeps the `body` that it answers, which a reload sends again. */
async function load(url, body, headers = {}) {
  const Cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { Accept: "text/html", ...headers, Cookie },
    redirect: "manual",
  });
  for (const cookie of response.headers.getSetCookie()) cookies.set(...cookie.split(";")[0].split("="));
  const [next, text] = [response.headers.get("Location"), await response.text()];
  return next
    ? load(new URL(next, url), response.status === 307 ? body : undefined)
    : { url, body, text, root: parseDocument(text) };
}

const said = ({ root }, role) => DomUtils.textContent(all(root, ({ attribs }) => attribs.role === role));

/** The first form of each kind in the dialog, or else on the screen. A list has the same one in every row. */
function formsOf({ root }, isDialog) {
  const forms = named(named(root, isDialog ? "dialog" : "main")[0], "form").filter(
    ({ attribs }) => attribs.method === "post",
  );
  const kindOf = (form) =>
    form.attribs.action + all(form, ({ attribs }) => attribs.name).map(({ attribs }) => attribs.name);
  return forms.filter((form) => form === forms.find((other) => kindOf(other) === kindOf(form)));
}

/** What sends a form is its last button that isn't one of several, or else its first. */
function buttonOf(form) {
  const buttons = named(form, "button").filter(({ attribs }) => !attribs.type && !attribs["aria-hidden"]);
  return buttons.findLast(({ attribs }) => !attribs.name) ?? buttons[0];
}

const isBox = (field) => /checkbox|radio/.test(typeOf(field));

/** A field as it is once `typed` has been typed in the form. */
function inputOf(field, typed) {
  const { attribs } = field;
  const wanted = typed[attribs.name];
  const isTicked = wanted === true || [wanted].flat().includes(valueOf(field));
  return {
    name: attribs.name,
    type: typeOf(field),
    value: isBox(field) ? valueOf(field) : (wanted ?? valueOf(field)),
    checked: wanted === undefined ? "checked" in attribs : isTicked,
    isFixed: "readonly" in attribs,
    isInvalid: "aria-invalid" in attribs,
    options: named(field, "option").map(({ attribs }) => attribs.value),
  };
}

const firstTickOf = ({ root }, form) =>
  all(root, ({ attribs }) => form.attribs.id && attribs.form === form.attribs.id && attribs.name === "id")[0];

function send(page, form, typed, { headers, button = buttonOf(form) } = {}) {
  const body = new FormData();
  for (const field of fieldsOf(form)) {
    const { name, type, value, checked } = inputOf(field, typed);
    if (type === "file") body.append(name, typed[name] ?? new File([], ""));
    else if (checked || !isBox(field)) body.append(name, value);
  }
  for (const { attribs } of [button, firstTickOf(page, form)].filter((control) => control?.attribs.name))
    body.append(attribs.name, attribs.value);
  const action = new URL(button.attribs.formaction ?? form.attribs.action ?? "", page.url);
  return load(
    action,
    form.attribs.enctype === "multipart/form-data" ? body : new URLSearchParams(body),
    headers,
  );
}

async function signInAgain(login) {
  expect(said(login, "status")).toContain("Oturumunuz sona erdi");
  const page = await send(login, named(login.root, "form")[0], ADMIN);
  expect(DomUtils.textContent(named(page.root, "main"))).toContain("son gönderdiğiniz kaydedilmedi");
  return page;
}

const hasBase = (form) => fieldsOf(form).some(({ attribs }) => attribs.name === "base");

/** What `walkEditingForm` needs of a browser without scripts. Only what has been sent can outlast its page. */
function browserWithoutScripts() {
  let page;
  let typed = {};
  const form = () => named(page.root, "form").findLast(hasBase);
  const links = () => named(page.root, "a").map(({ attribs }) => attribs);

  async function show(next) {
    page = await next;
    typed = {};
  }
  function press(intent) {
    const button = named(form(), "button").find(({ attribs }) => intent && attribs.value === intent);
    return show(send(page, form(), typed, { button }));
  }
  async function endSession() {
    makara.sql("delete from sessions");
    await press();
  }
  const reload = () => show(load(page.url, page.body));
  return {
    open: ({ pathname, search = "" }) => show(load(makara.url + pathname + search)),
    send: press,
    afterRefusal: reload,
    url: () => page.url,
    linkTo: (label) => links().find((link) => link["aria-label"] === label).href,
    formText: () => DomUtils.textContent(named(page.root, "form")),
    said: (role) => said(page, role),
    stored: () => page.text,
    attach: (name, file) => (typed[name] = new File([file.buffer], file.name)),
    inputs: () => fieldsOf(form()).map((field) => inputOf(field, typed)),
    type: ({ name }, value) => (typed[name] = value),
    stages: {
      async "an ended session"() {
        await endSession();
        await show(signInAgain(page));
      },
      async "an ended session, with a reload before and after signing in"() {
        await endSession();
        await reload();
        await show(signInAgain(page));
        await reload();
      },
      async "the picker and Back"() {
        const { url } = page;
        await press("pick");
        await show(load(url));
      },
      async "the picker and a pick"() {
        await press("pick");
        await show(load(new URL(links().find(({ href }) => /[?&]pick=/.test(href)).href, page.url)));
      },
    },
  };
}

/** A form that confirms or starts something, and has nothing to type but a password and a code. */
async function walkPlainForm(open, formOn) {
  const typed = { currentPassword: ADMIN.password, file: new File(["a"], "a.csv") };
  let page = await open();
  const unkept = fieldsOf(formOn(page)).filter((field) => !/hidden|password|file/.test(typeOf(field)));
  // Anything else needs an editing form. A selection's category is chosen again, and is refused while it isn't.
  expect(["code", "category"]).toEqual(expect.arrayContaining(unkept.map(({ attribs }) => attribs.name)));

  // It is garbled, so that it starts nothing.
  page = await send(page, formOn(page), typed, { headers: { "Content-Type": "multipart/form-data" } });
  expect(said(page, "alert")).toMatch(/\S+: \S+/);

  page = await open();
  const isSelection = firstTickOf(page, formOn(page)) !== undefined;
  makara.sql("delete from sessions");
  page = await signInAgain(await send(page, formOn(page), typed));
  if (isSelection) expect(firstTickOf(page, formOn(page)).attribs).toHaveProperty("checked");
  expect(JSON.stringify(makara.sql("select * from drafts"))).not.toContain(ADMIN.password);
}

const PAGES = PANEL_ROUTES.filter(({ file }) => file.endsWith(".tsx"));

test.each(PAGES)("each plain form of $path outlasts a refusal and an ended session", async (route) => {
  const { pathname, search } = site.addressOf(route.path);
  const open = () => load(makara.url + pathname + search);
  const forms = formsOf(await open(), route.screen);
  // A job's dialog has its form only while one runs.
  if (hasAction(route) && !route.path.endsWith("/job")) expect(forms.length).toBeGreaterThan(0);

  for (const [index, form] of forms.entries())
    if (!hasBase(form) && buttonOf(form))
      await walkPlainForm(open, (page) => formsOf(page, route.screen)[index]);
});

// Last, because its saves change the items that the other forms are about.
test(`every editing form keeps what was typed at every stage, and stores it (seed ${SEED})`, async () => {
  for (const route of await editingAmong(PAGES, site))
    await walkEditingForm(site, browserWithoutScripts(), route);
}, 200_000);
