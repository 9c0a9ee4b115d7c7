import { isRouteErrorResponse } from "react-router";
import { PICTURE_FIELDS } from "../input/pictures";
import type { FieldErrors } from "./errors";
import { MESSAGES } from "./messages";

/** What a failed action returns. */
export interface Refusal {
  /** Only the cause. `alertOf` puts what failed in front of it. */
  error: string;
  fields?: FieldErrors;
  /** The button that was pressed, where a form has several. */
  intent?: string;
  /** The action's response never arrived. */
  isLost?: boolean;
  /** The status of what arrived in its place, if anything did. */
  status?: number;
}

/** The refusal that stands for a request that failed on the way. */
export function lostRefusal(thrown: unknown): Refusal {
  if (!isRouteErrorResponse(thrown)) return { error: MESSAGES.noResponse, isLost: true };
  // The server's front refuses in one plain sentence. A proxy's page says nothing to the operator.
  const sentence =
    typeof thrown.data === "string" && /^[^<{]+\.$/.test(thrown.data) ? thrown.data : undefined;
  return {
    error: thrown.data?.message ?? sentence ?? `${MESSAGES.unknown} (${thrown.status})`,
    isLost: true,
    status: thrown.status,
  };
}

/** What failed, as in 'Oyun eklenemedi'. */
export type Failure = string | ((refused: Partial<Refusal>) => string);

/** A refusal's whole message. The error of a picture's field is shown without the prefix. */
export function alertOf(failure: Failure, refused?: Partial<Refusal>) {
  if (!refused?.error) return undefined;
  if (PICTURE_FIELDS.some((name) => refused.fields?.[name])) return refused.error;
  const what = typeof failure === "string" ? failure : failure(refused);
  return what ? `${what}${what.endsWith(".") ? "" : ":"} ${refused.error}` : refused.error;
}
