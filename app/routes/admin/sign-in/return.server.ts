// Returns someone to what they were doing when they had to sign in. Nothing is stored until they have signed in.
import { redirect } from "react-router";
import { isAnothers, type UnsentForm } from "~/features/admins/drafts.server";
import type { Admin } from "~/features/admins/sessions.server";
import { parseFields, readUploadForm } from "~/lib/http/body.server";
import { downloadAt, LOGIN_PATH, LOGOUT_PATH, mayOpen, SCREENS } from "~/lib/http/screens";
import { changeSearch } from "~/lib/http/search-params";
import { fileOf, textOf, typedSecretsIn } from "~/lib/input/form";
import { newId } from "~/lib/runtime/random.server";
import type { Notice } from "~/ui/panel/Shell";

const START = SCREENS.dashboard.path;

/** A 307 has the browser send its form on to the login, which holds the fields until the password has been given. */
export function toLogin({ method }: Request, url: URL) {
  const isLeaving = url.pathname === LOGOUT_PATH;
  const isForm = method === "POST" && !isLeaving;
  const next = isLeaving ? START : url.pathname + url.search;
  const query = changeSearch("", { next: next === START ? "" : next, resent: isForm ? 1 : "" });
  return redirect(LOGIN_PATH + query, isForm ? 307 : 303);
}

/** The address if it is inside the panel, and otherwise the dashboard's. */
export function panelUrlOf(address: string | null, origin: string) {
  const url = URL.parse(address ?? "", origin);
  const isInside = url?.origin === origin && /^\/admin\/(?!login)/i.test(url.pathname);
  return isInside ? url : new URL(START, origin);
}

/**
 * The fields that the form lists as `kept`, as JSON. A file is cut off, because a sender who isn't signed in gets no
 * more room here than for a login.
 */
export async function readResentForm(request: Request) {
  const form = await readUploadForm(request, "anonymous");
  for (const name of typedSecretsIn(form)) form.append("dropped", name);
  const names = [...new Set(form.keys())];
  const kept = textOf(form, "kept").split(" ");
  return JSON.stringify({
    ...Object.fromEntries(
      names.filter((name) => kept.includes(name)).map((name) => [name, form.getAll(name).join()]),
    ),
    typedBy: textOf(form, "typedBy"),
    hadFile: names.some((name) => fileOf(form, name)),
  });
}

/** `typed` came from `readResentForm`, and is empty if no form was being sent. */
export function unsentFormOf(typed: string): UnsentForm | undefined {
  if (!typed) return undefined;
  const { hadFile, typedBy = "", ...values } = parseFields(typed) ?? {};
  const formId = String(values.formId ?? newId());
  const draft = Object.keys(values).length > 0 ? { formId, values } : undefined;
  return { typedBy: String(typedBy), draft, hadFile: Boolean(hadFile) };
}

/** The address at which this account's new session starts, and its notice. */
export function returnTo(url: URL, admin: Admin, unsent?: UnsentForm): [string, Notice?] {
  const address = url.pathname + url.search;
  // It may be someone else who was at this tab.
  if (isAnothers(unsent?.typedBy, admin.id) || !mayOpen(admin.role, address)) return [START];
  const download = downloadAt(url.pathname);
  // A download can't be the screen after signing in, so it starts from the screen that offers it.
  if (download) return [download.screen.path + url.search, { text: "İndirme başlıyor", download: address }];
  if (!unsent) return [address];

  const { draft, hadFile } = unsent;
  const text = `Oturumunuz sona erdiği için son gönderdiğiniz kaydedilmedi. Denetleyip yeniden gönderin.${hadFile ? " Dosyanız seçili görünmüyorsa yeniden seçin." : ""}`;
  const to = draft ? url.pathname + changeSearch(url.search, { draft: draft.formId }) : address;
  return [to, { text, tone: "warning" }];
}
