// Walks the route table as a browser without scripts does, so that a new screen or form is covered without a new test.
import { DomUtils, parseDocument } from "htmlparser2";
import { afterAll, beforeAll, expect, test } from "vitest";
import { all, fieldsOf, named, typeOf, valueOf } from "../support/forms.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { fillPanel, hasAction, PANEL_ROUTES } from "../support/panel-routes.js";
import { refuseWrites } from "../support/panel.js";

const SECRET = "saklı-kalmalı";
const TEXTS = {
  text: "Yazılan",
  textarea: "Bir\nİki",
  date: "2031-02-03",
  color: "#123456",
  password: SECRET,
};

/** Styles hide these until their kind of deal is chosen. */
const HIDDEN = ["goalImpressions", "sharePercent"];

let makara, addressOf;
const cookies = new Map();

beforeAll(async () => {
  makara = await startMakara({ env: { STARTER_GAMES: "0" } });
  ({ addressOf } = await fillPanel(makara, "Saklı"));
  refuseWrites(makara, "insert on history_items", "new.action <> 'signed in'");
  refuseWrites(makara, "insert on milestones");
  cookies.set(...(await makara.signIn()).split("="));
});
afterAll(() => makara.stop());

async function load(url, body, headers = {}) {
  const Cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { ...headers, Cookie },
    redirect: "manual",
  });
  for (const cookie of response.headers.getSetCookie()) cookies.set(...cookie.split(";")[0].split("="));
  const [next, text] = [response.headers.get("Location"), await response.text()];
  return next
    ? load(new URL(next, url), response.status === 307 ? body : undefined)
    : { url, root: parseDocument(text) };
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

function send({ url, root }, form, typed, headers) {
  const body = new FormData();
  for (const field of fieldsOf(form)) {
    const [{ name }, type] = [field.attribs, typeOf(field)];
    if (type === "file") body.append(name, name === "file" ? new File(["a"], "a.csv") : new File([], ""));
    else if (!/checkbox|radio/.test(type) || "checked" in field.attribs)
      body.append(name, typed[name] ?? valueOf(field));
  }
  const [row] = all(
    root,
    ({ attribs }) => form.attribs.id && attribs.form === form.attribs.id && attribs.name === "id",
  );
  for (const { attribs } of [buttonOf(form), row].filter((control) => control?.attribs.name))
    body.append(attribs.name, attribs.value);
  const action = new URL(buttonOf(form).attribs.formaction ?? form.attribs.action ?? "", url);
  return load(
    action,
    form.attribs.enctype === "multipart/form-data" ? body : new URLSearchParams(body),
    headers,
  );
}

const PAGES = PANEL_ROUTES.filter(({ file }) => file.endsWith(".tsx"));

test.each(PAGES)("each form of $path outlasts a refusal and an ended session", async (route) => {
  const { pathname, search } = addressOf(route.path);
  const open = () => load(makara.url + pathname + search);
  const count = formsOf(await open(), route.screen).length;
  // A job's dialog has its form only while one runs.
  if (hasAction(route) && !route.path.endsWith("/job")) expect(count).toBeGreaterThan(0);

  for (let index = 0; index < count; index++) {
    let page = await open();
    const formOn = (page) => formsOf(page, route.screen)[index];
    if (!buttonOf(formOn(page))) continue;
    const fields = fieldsOf(formOn(page)).filter(
      (field) =>
        TEXTS[typeOf(field)] && !("readonly" in field.attribs) && !HIDDEN.includes(field.attribs.name),
    );
    const textsOf = (some, textOf) =>
      Object.fromEntries(some.map((field) => [field.attribs.name, textOf(field)]));
    // The password that is asked for again is right, or the address would soon be refused for guessing.
    const typed = { ...textsOf(fields, (field) => TEXTS[typeOf(field)]), currentPassword: ADMIN.password };
    const kept = textsOf(
      fields.filter((field) => typeOf(field) !== "password" && field.attribs.name !== "code"),
      (field) => TEXTS[typeOf(field)],
    );
    const isEmpty = Object.keys(kept).length === 0;
    const expectKept = (page) =>
      isEmpty || expect(textsOf(fieldsOf(formOn(page)), valueOf)).toMatchObject(kept);

    // The database refuses what is typed. A form with nothing to type may only start something, so it is garbled.
    page = await send(page, formOn(page), typed, isEmpty ? { "Content-Type": "multipart/form-data" } : {});
    expect(said(page, "alert")).toMatch(/\S+: \S+/);
    expectKept(page);

    if (isEmpty) page = await open();
    makara.sql("delete from sessions");
    page = await send(page, formOn(page), typed);
    expect(said(page, "status")).toContain("Oturumunuz sona erdi");
    page = await send(page, named(page.root, "form")[0], ADMIN);
    expect(DomUtils.textContent(named(page.root, "main"))).toContain("son gönderdiğiniz kaydedilmedi");
    expectKept(page);
    expect(JSON.stringify(makara.sql("select * from drafts"))).not.toContain(SECRET);
  }
});
