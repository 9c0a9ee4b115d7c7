// What the browser does around every form of the panel, so that no route has to.
import { data, type DataStrategyResult, type MiddlewareFunction } from "react-router";
import { MAX_IMAGE_BYTES } from "~/lib/constants";
import { lostRefusal, type Refusal } from "~/lib/http/refusal";
import { LOGIN_PATH } from "~/lib/http/screens";
import { fileOf, textOf } from "~/lib/input/form";
import { PICTURE_FIELDS, UPLOAD_MESSAGES } from "~/lib/input/pictures";
import { markSent } from "~/ui/panel/typed-store";

/** Its status keeps the router from running the loaders again, which might fail as well. */
const refused = (refusal: Refusal) => ({ type: "data" as const, result: data(refusal, 503) });

const ofPicture = (field: string, error: string) => ({ error, fields: { [field]: error }, isLost: true });

/** A 200 that isn't our server's, such as a Wi-Fi portal's page. The router wraps its error, which has no class, in `data`. */
const isForeignPage = ({ data: error }: { data?: unknown }) =>
  error instanceof Error && error.message.startsWith("Unable to decode");

function lostWith(form: FormData, thrown: object): Refusal {
  const lost = { ...lostRefusal(thrown), intent: textOf(form, "intent") };
  const field = PICTURE_FIELDS.find((name) => fileOf(form, name));
  if (!field) return lost;
  if (isForeignPage(thrown)) return ofPicture(field, UPLOAD_MESSAGES.noAddress);
  return ofPicture(field, lost.status ? UPLOAD_MESSAGES.failedWith(lost.status) : lost.error);
}

/**
 * A request that fails on the way would replace the screen, and all that is typed in it, with the error boundary.
 * This returns a refusal as the action's result. React Router advises leaving these results alone, but a
 * `clientAction` would have to be repeated in each route; e2e/browser/every-form.spec.ts fails if it stops working.
 */
export const keepScreen: MiddlewareFunction<Record<string, DataStrategyResult>> = async (
  { request, url, pattern },
  next,
) => {
  if (request.method !== "POST") return;
  const form = await request.clone().formData();
  // Spares the operator an upload that would be refused at its end. A panel route's id is its pattern.
  if ((fileOf(form, "image")?.size ?? 0) >= MAX_IMAGE_BYTES)
    return { [pattern]: refused(ofPicture("image", UPLOAD_MESSAGES.tooLarge)) };

  // A button with an intent does something other than save the form.
  const markSettled = textOf(form, "intent") ? undefined : markSent(url.pathname);
  for (const [id, { type, result }] of Object.entries(await next())) {
    if (result instanceof Response) {
      // A redirect means that the form was saved, unless it leads to the login.
      markSettled?.({ isSaved: !result.headers.get("Location")?.startsWith(LOGIN_PATH) });
    } else if (type === "error") {
      return { [id]: refused(lostWith(form, result as object)) };
    }
  }
};
