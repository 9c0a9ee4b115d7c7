import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { redirect, type ActionFunctionArgs } from "react-router";
import type { Actor } from "~/features/history/history";
import { JOB_ALERTS } from "~/features/jobs/job";
import { readForm } from "~/lib/http/body.server";
import { textOf, textsOf } from "~/lib/input/form";
import { refusal } from "~/lib/http/refusal.server";
import { pageNumber } from "~/lib/http/search-params";
import { anchorOfDialog, dashboardUrl, screenUnder } from "~/ui/panel/panel";
import type { Notice } from "~/ui/panel/Shell";
import { redirectWithNotice } from "./notices.server";
import { sessionContext } from "./session.server";

const submissions = new LRUCache<string, Promise<unknown>>({ max: 200 });

/**
 * Does a form's work once, however often the form is sent. The form carries a `formId` from its loader;
 * the same form with other values is other work, and work that failed may be tried again.
 */
export function once<Result>(form: FormData, work: () => Promise<Result>) {
  if (!textOf(form, "formId")) return work();
  const fields = [...form].map(([name, value]) => [
    name,
    typeof value === "string" ? value : [value.name, value.size],
  ]);
  const key = hash("sha256", JSON.stringify(fields));
  const earlier = submissions.get(key) as Promise<Result> | undefined;
  if (earlier) return earlier;

  const result = work();
  submissions.set(key, result);
  result.catch(() => submissions.delete(key));
  return result;
}

type Args = Pick<ActionFunctionArgs, "request" | "context">;

/** Who is asking, and the ways on from here. They keep the dashboard's tables as they were, or stay with a campaign. */
export function panelOf({ request, context }: Args) {
  const { pathname, search, searchParams: query } = new URL(request.url);
  // A page that is loaded anew would start at its top.
  const anchor = pathname.endsWith(".data") ? "" : anchorOfDialog(pathname);
  const back = (changes?: Record<string, string | number>) =>
    screenUnder(pathname) ?? dashboardUrl({ pathname, search }, "", changes) + anchor;
  return {
    query,
    actor: context.get(sessionContext),
    dashboard: back(),
    toDialog: (dialog: string, extra?: Record<string, string>) =>
      redirect(dashboardUrl({ pathname, search }, dialog, extra), 303),
    toDashboard: (notice?: string | Notice, changes?: Record<string, string | number>) =>
      redirectWithNotice(context, back(changes), notice),
  };
}

/** An action whose failure is a message on its screen, after `alert`. */
export const panelAction =
  <RouteArgs extends Args>(
    alert: string,
    work: (args: RouteArgs & ReturnType<typeof panelOf>) => Promise<Response>,
  ) =>
  (args: RouteArgs) =>
    work({ ...args, ...panelOf(args) }).catch((error: unknown) => refusal(error, alert));

/** The action of a list that is put in order. Without scripts it returns to the row that moved. */
export const movingAction = (
  alert: string,
  move: (actor: Actor, id: string, place: number) => Promise<void>,
) =>
  panelAction<Args & { url: URL }>(alert, async ({ request, url, context, actor }) => {
    const { id, place } = textsOf(await readForm(request), ["id", "place"]);
    await move(actor, id, pageNumber(place));
    const anchor = request.url.includes(".data") ? "" : `#${encodeURIComponent(id)}`;
    return redirectWithNotice(context, url.pathname + url.search + anchor);
  });

/** The action of a job's confirmation. */
export const startingAction = (start: (actor: Actor, site: URL) => Promise<void>) =>
  panelAction(JOB_ALERTS.startFailed, async ({ request, actor, toDialog }) => {
    await once(await readForm(request), () => start(actor, new URL("/", request.url)));
    return toDialog("job");
  });
