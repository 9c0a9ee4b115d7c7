import type * as z from "zod";
import { log } from "./log.server";

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Stored JSON, if it fits its schema. One that doesn't is treated as missing, and only its name is logged. */
export function parseStored<Value>(name: string, schema: z.ZodType<Value>, json: string) {
  const { success, data } = schema.safeParse(parseJson(json));
  if (!success) log.warn({ name }, "a stored value is unreadable, and is ignored");
  return data;
}
