// The way back to what someone was doing when they had to sign in. Nothing is stored until they have.
import { redirect } from "react-router";
import { saveDraft } from "~/features/admins/drafts.server";
import { BACKUP_PATH } from "~/features/backups/backup";
import { parseFields, readUploadForm } from "~/lib/http/body.server";
import { fileOf, keepableFields } from "~/lib/input/form";
import { newId } from "~/lib/runtime/random.server";
import { changeSearch } from "~/lib/http/search-params";
import {
  DASHBOARD_PATH,
  GAMES_EXPORT_PATH,
  GAMES_WORKBOOK_PATH,
  LIBRARY_PATH,
  LOGIN_PATH,
  REPORTS_PATH,
  SETTINGS_PATH,
} from "~/ui/panel/panel";
import type { Notice } from "~/ui/panel/Shell";

/** A download can't be the screen after signing in, so it starts from the screen that offers it. */
const DOWNLOADS = new Map([
  [GAMES_EXPORT_PATH, DASHBOARD_PATH],
  [GAMES_WORKBOOK_PATH, LIBRARY_PATH],
  [`${REPORTS_PATH}.csv`, REPORTS_PATH],
  [BACKUP_PATH, SETTINGS_PATH],
]);

/** A 307 has the browser send its form on to the login, which holds the fields until the password has been given. */
export function toLogin({ method }: Request, url: URL) {
  const isLeaving = url.pathname.endsWith("/logout");
  const isForm = method === "POST" && !isLeaving;
  const next = isLeaving ? DASHBOARD_PATH : url.pathname + url.search;
  const query = changeSearch("", { next: next === DASHBOARD_PATH ? "" : next, resent: isForm ? 1 : "" });
  return redirect(LOGIN_PATH + query, isForm ? 307 : 303);
}

/** An address inside the panel, whatever it is given. */
export function panelUrlOf(address: string | null, origin: string) {
  const url = URL.parse(address ?? "", origin);
  const isInside = url?.origin === origin && /^\/admin\/(?!login)/i.test(url.pathname);
  return isInside ? url : new URL(DASHBOARD_PATH, origin);
}

export const isDownload = ({ pathname }: URL) => DOWNLOADS.has(pathname);

/** The form that a 307 sent on. Its file is cut off: a stranger gets no more room here than for a login. */
export async function readResentForm(request: Request) {
  const form = await readUploadForm(request, "stranger");
  const hadFile = [...form.keys()].some((name) => fileOf(form, name));
  const note = `Oturumunuz sona erdiği için son gönderdiğiniz kaydedilmedi. Denetleyip yeniden gönderin.${hadFile ? " Dosyanız seçili görünmüyorsa yeniden seçin." : ""}`;
  return JSON.stringify({ ...keepableFields(form), note });
}

/** Where a new session starts, and what it is told there. `typed` came from `readResentForm`. */
export async function returnTo(url: URL, typed: string): Promise<[string, Notice?]> {
  const screen = DOWNLOADS.get(url.pathname);
  if (screen) return [screen + url.search, { text: "İndirme başlıyor", download: url.pathname + url.search }];
  const values = parseFields(typed);
  if (!values) return [url.pathname + url.search];

  const draft = String(values.formId ?? newId());
  await saveDraft(draft, { values });
  // An editing form says it itself, since a notice would lie under its dialog.
  const notice: Notice | undefined = values.base ? undefined : { text: String(values.note), tone: "warning" };
  // The draft has what was picked, and what was typed after that.
  return [url.pathname + changeSearch(url.search, { draft, pick: "", at: "" }), notice];
}
