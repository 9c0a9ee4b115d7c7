import type { LoaderFunctionArgs } from "react-router";
import { AppError } from "./errors";
import { reportError } from "../runtime/faults.server";
import { MESSAGES } from "./messages";

export function jsonOfBytes(body: BodyInit, init: ResponseInit = {}) {
  const headers = new Headers(init.headers);
  headers.set("Content-Type", "application/json; charset=utf-8");
  return new Response(body, { ...init, headers });
}

export const json = (body: unknown, init?: ResponseInit) => jsonOfBytes(JSON.stringify(body), init);

export const success = (data: unknown, init?: ResponseInit) => json({ success: true, data }, init);

export const failure = (error: AppError, headers: Record<string, string> = {}) =>
  json(
    { success: false, error: error.message, fields: error.fields },
    { status: error.status, headers: { ...error.headers, ...headers } },
  );

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/**
 * One function to export as both `loader` and `action` of a resource route. It picks the handler by
 * method, and turns anything thrown into a JSON error.
 */
export function endpoint<Args extends Pick<LoaderFunctionArgs, "request">>(
  handlers: Partial<Record<Method, (args: Args) => Promise<Response>>>,
) {
  return async (args: Args) => {
    const handler = handlers[args.request.method as Method];
    if (!handler) {
      const allowed = Object.keys(handlers).join(", ");
      return failure(new AppError("wrongMethod", MESSAGES.methodNotAllowed), { Allow: allowed });
    }
    try {
      return await handler(args);
    } catch (error) {
      return failure(reportError(error));
    }
  };
}
