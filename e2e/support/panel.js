// For tests of the panel, over HTTP and in a browser.
import { untouchedFields } from "./forms.js";
import { ADMIN } from "./makara.js";

/** For a form that asks for the password again. */
export const PROOF = { currentPassword: ADMIN.password };

export const DASHBOARD = "/admin/dashboard";

export function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields))
    for (const one of [value].flat()) form.append(name, one);
  return form;
}

/** What a reader sees of a page. */
export const wordsOf = (html) =>
  html
    .replace(/<script.*?<\/script>|<!-- -->/gs, "")
    .replace(/(<[^>]*>)+/g, " ")
    .replaceAll("&#x27;", "'")
    .replaceAll("&quot;", '"');

/** The dashboard as a signed-in browser without scripts uses it. */
export async function openDashboard(makara, login = undefined) {
  const session = await makara.signIn(login);
  /** A path that doesn't start with /admin is inside the dashboard. */
  async function request(method, path, body, notice = "") {
    const address = path.startsWith("/admin") ? path : DASHBOARD + path;
    const answer = await makara.call(method, address, body, { Cookie: `${session}; ${notice}` });
    return { ...answer, words: wordsOf(answer.text), location: answer.headers.get("Location") };
  }
  return {
    get: (path = "") => request("GET", path),
    post: (path, fields = {}) => request("POST", path, formOf(fields)),
    /** Opens an editing form, changes some of its fields, and sends all of it. An empty list unticks a box. */
    async save(path, changes = {}) {
      const { text } = await request("GET", path);
      return request("POST", path, formOf({ ...untouchedFields(text), ...changes }));
    },
    /** Where a redirect leads, with its notice. */
    follow: ({ location, headers }) =>
      request("GET", location, undefined, headers.getSetCookie()[0]?.split(";")[0]),
  };
}

/** Makes the database refuse a kind of change, such as "insert on games". */
export function refuseWrites(makara, change, when = "true") {
  const name = change.replaceAll(" ", "_");
  makara.sql(
    `create trigger ${name} before ${change} when ${when} begin select raise(abort, 'provoked'); end`,
  );
}

/** The browser fixture fails a test whose server logged a fault. This is for one that provoked it. */
export async function clearProvokedFaults(makara) {
  // Stopped first, so that no line is still on its way.
  await makara.stop("SIGKILL");
  makara.output.stderr = "";
}

/** Opens a page of the dashboard, signed in, without the login screen. */
export async function visitDashboard(page, makara, path = "") {
  if ((await page.context().cookies()).length === 0) {
    const [name, value] = (await makara.signIn()).split("=");
    await page.context().addCookies([{ name, value, url: makara.url }]);
  }
  await page.goto(DASHBOARD + path);
}

/** Short ways to a page's controls, by their exact names. */
export function controlsOf(page) {
  const byRole = (role) => (name) => page.getByRole(role, { name, exact: true });
  return {
    button: byRole("button"),
    link: byRole("link"),
    toggle: byRole("switch"),
    region: byRole("region"),
    dialog: byRole("dialog"),
    field: (label) => page.getByRole("dialog").getByLabel(label, { exact: true }),
    alert: page.getByRole("alert"),
  };
}

/** A link or button of the panel, whose menu is opened if it is in one at this width. */
export async function menuEntry(page, name) {
  const entry = page.locator("a, button").filter({ hasText: new RegExp(`^${name}$`) });
  const shown = entry.filter({ visible: true });
  const opener = page.locator("details:not([open]):visible", { has: entry }).locator("summary");
  await shown.or(opener).first().waitFor();
  if ((await opener.count()) > 0) await opener.click();
  return shown;
}

export const choose = async (page, name) => (await menuEntry(page, name)).click();

export const EDITOR = { username: "Ayşe", password: "editörün-şifresi" };
export const WRITER = { username: "Deniz", password: "yazarın-şifresi" };

/** Returns the account's id. */
export async function addAccount(makara, login = EDITOR, role = "editor") {
  await (await openDashboard(makara)).post("/admin/settings/accounts/new", { ...login, role, ...PROOF });
  return makara.sql("select id from admins where username = ?", login.username)[0].id;
}

/** The names of the boxes that scroll sideways. */
export const overflowing = (page) =>
  page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("dialog, [role=group]")]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => box.ariaLabel ?? box.tagName),
  );
