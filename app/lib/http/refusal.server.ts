import { data } from "react-router";
import { reportError } from "../runtime/faults.server";
import type { Refusal } from "./refusal";

/** A CDN puts a page of its own in the place of a 502, and the message would be lost. */
const forScreen = (status: number) => (status === 502 ? 503 : status);

/** The result of a failed action: the error, and what the form needs to show the typed text again. */
export function refusal<Kept extends object>(thrown: unknown, kept = {} as Kept) {
  const { message, fields, status, headers } = reportError(thrown);
  const refused: Refusal = { error: message, fields };
  return data({ ...kept, ...refused }, { status: forScreen(status), headers });
}

/** For a loader to throw, so that the error screen gets the right status and a Turkish sentence. */
export function loadFailure(thrown: unknown, unexpectedMessage?: string) {
  const { kind, message, status } = reportError(thrown);
  const isOurFault = kind === "unexpected" || kind === "unavailable";
  return data({ message: (isOurFault && unexpectedMessage) || message }, { status: forScreen(status) });
}

/** `loadFailure` for a promise's `catch`. */
export const failWith = (unexpectedMessage?: string) => (thrown: unknown) =>
  Promise.reject(loadFailure(thrown, unexpectedMessage));
