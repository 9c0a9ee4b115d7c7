import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { redirect, type ActionFunctionArgs } from "react-router";
import { kept } from "~db/store";
import { confirmIdentity } from "~/features/admins/login.server";
import { readForm } from "~/lib/http/body.server";
import { refusal } from "~/lib/http/refusal.server";
import { addressesOn, screenOf } from "~/lib/http/screens";
import type { SearchChanges } from "~/lib/http/search-params";
import { textOf, textsOf } from "~/lib/input/form";
import type { Notice } from "~/ui/panel/Shell";
import { redirectWithNotice } from "./notices.server";
import { sessionContext } from "./session.server";

const submissions = kept(() => new LRUCache<string, Promise<unknown>>({ max: 200 }));

/**
 * Does a form's work once, however often the form is sent. The form carries a `formId` from its loader;
 * the same form with other values runs again, and so does work that failed.
 */
export function once<Result>(form: FormData, work: () => Promise<Result>) {
  if (!textOf(form, "formId")) return work();
  const fields = [...form].map(([name, value]) => [
    name,
    typeof value === "string" ? value : [value.name, value.size],
  ]);
  const key = hash("sha256", JSON.stringify(fields));
  const earlier = submissions().get(key) as Promise<Result> | undefined;
  if (earlier) return earlier;

  const result = work();
  submissions().set(key, result);
  result.catch(() => submissions().delete(key));
  return result;
}

export type Args = Pick<ActionFunctionArgs, "request" | "context" | "url" | "pattern" | "params">;

/** The signed-in admin, and redirects that keep the search, filter and page of the route's screen. */
export function panelOf({ request, context, url, pattern, params }: Args, list?: string) {
  const isWholePage = !new URL(request.url).pathname.endsWith(".data");
  const screen = addressesOn(screenOf(pattern, params), url.search, isWholePage, list);
  return {
    screen,
    isWholePage,
    query: url.searchParams,
    actor: context.get(sessionContext),
    redirectTo: (address: string, notice?: string | Notice, headers?: HeadersInit) =>
      redirectWithNotice(context, address, notice, headers),
    toDialog: (name: string, own?: SearchChanges) => redirect(screen.dialogUrl(name, own), 303),
    toScreen: (notice?: string | Notice, changes?: SearchChanges) =>
      redirectWithNotice(context, screen.url(changes), notice),
  };
}

type Panel = ReturnType<typeof panelOf>;

/** What an action's work is given. */
export type Submission = Args & Panel & { form: FormData };

/** Returns the function that checks the form's `ProofFields`. */
export const confirming =
  ({ actor, form }: Submission) =>
  () =>
    confirmIdentity(actor, textsOf(form, ["currentPassword", "code"]));

/** An action that ends in a redirect, and whose failure is a message on its screen. */
export const panelAction =
  <RouteArgs extends Args>(
    work: (args: RouteArgs & Submission) => Promise<Response | object>,
    readBody = readForm,
  ) =>
  async (args: RouteArgs) => {
    let intent = "";
    try {
      const form = await readBody(args.request);
      intent = textOf(form, "intent");
      return await work({ ...args, ...panelOf(args), form });
    } catch (error) {
      return refusal(error, { intent });
    }
  };
