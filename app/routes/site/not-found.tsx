import { PortalError } from "~/features/portal/frame/PortalError";
import { MESSAGES } from "~/lib/http/messages";
import { missing } from "./missing.server";

export async function loader() {
  throw await missing(MESSAGES.pageNotFound);
}
export const action = loader;

export const ErrorBoundary = PortalError;

// Never shown. Without it the router writes each such address to the log.
export default function Nothing() {
  return null;
}
