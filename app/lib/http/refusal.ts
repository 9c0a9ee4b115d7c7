import {
  isRouteErrorResponse,
  type ClientActionFunctionArgs,
  type ShouldRevalidateFunction,
} from "react-router";
import type { FieldErrors } from "./errors";
import { MESSAGES } from "./messages";

/** What a failed action returns. */
export interface Refusal {
  error: string;
  fields?: FieldErrors;
}

/**
 * For a `clientAction`. A request that fails on the way would replace the screen, and all that was typed
 * in it, with the error boundary; this makes it a message instead.
 */
export async function orRefusal<Result>(
  serverAction: () => Promise<Result>,
  alert: string | ((status?: number) => string),
) {
  try {
    return await serverAction();
  } catch (thrown) {
    // A redirect.
    if (thrown instanceof Response) throw thrown;
    const status = isRouteErrorResponse(thrown) ? thrown.status : undefined;
    const told: string | undefined = isRouteErrorResponse(thrown) ? thrown.data?.message : undefined;
    const cause = told ?? (status ? `${MESSAGES.unknown} (${status})` : MESSAGES.noAnswer);
    const refused: Refusal = { error: typeof alert === "string" ? `${alert}: ${cause}` : alert(status) };
    return refused as Refusal & Partial<Result>;
  }
}

/** A refused action changed nothing, and reloading might fail as well. */
export const unlessRefused: ShouldRevalidateFunction = ({ actionResult, defaultShouldRevalidate }) =>
  actionResult?.error ? false : defaultShouldRevalidate;

/** The `clientAction` of a route whose action only redirects or refuses. */
export const refusingWith =
  (alert: string) =>
  ({ serverAction }: ClientActionFunctionArgs) =>
    orRefusal(serverAction, alert) as Promise<Refusal>;

/** For an editing form, which only a redirect ends. Any other answer leaves it as it was typed. */
export const unlessAnswered: ShouldRevalidateFunction = ({ actionResult, defaultShouldRevalidate }) =>
  actionResult ? false : defaultShouldRevalidate;
