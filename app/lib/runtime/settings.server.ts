import dotenv from "dotenv";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod";
import { MAX_NAME_CHARS, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS } from "../constants";
import { decodeText } from "../input/decode.server";
import { CommandError } from "../http/errors";

const wholeNumber = (max: number) => {
  const error = `must be a whole number from 0 to ${max}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().max(max, error));
};
const flag = z.stringbool({ truthy: ["1"], falsy: ["0"], error: "must be 1 or 0" });
const path = z.string().transform((value) => resolve(value));
const webAddress = z.url({ protocol: /^https?$/, error: "must be an address such as https://example.com" });
const hostName = z
  .string()
  .regex(
    /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:\d{1,5})?$/i,
    "must be a bare host name such as games.example.com",
  );
const passwordLength = `must be ${MIN_PASSWORD_CHARS} to ${MAX_PASSWORD_CHARS} characters long`;

const schema = z.object({
  HOST: z
    .string()
    .regex(/^[\w.:-]+$/, "must be an IP address or a host name")
    .default("127.0.0.1"),
  PORT: wholeNumber(65_535).default(3000),
  PUBLIC_URL: webAddress
    .transform((value) => new URL(value))
    .refine((url) => url.href === `${url.origin}/`, "must have no path, as in https://example.com")
    .transform((url) => url.origin)
    .optional(),
  TRUST_PROXY: wholeNumber(10).default(0),
  DATABASE_PATH: path.prefault("db/makara.sqlite"),
  UPLOADS_DIR: path.prefault("uploads"),
  ADMIN_USERNAME: z
    .string()
    .trim()
    .min(1, "must not be blank")
    .max(MAX_NAME_CHARS, "is too long")
    .default("admin"),
  ADMIN_PASSWORD: z
    .string()
    .min(MIN_PASSWORD_CHARS, passwordLength)
    .max(MAX_PASSWORD_CHARS, passwordLength)
    .optional(),
  STARTER_GAMES: flag.default(true),
  OPENAI_API_KEY: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "must have no spaces or accented letters")
    .optional(),
  OPENAI_BASE_URL: webAddress.optional(),
  OPENAI_MODEL: z.string().optional(),
  TELEGRAM_API_URL: webAddress
    .transform((address) => address.replace(/\/+$/, ""))
    .default("https://api.telegram.org"),
  GAME_HOST: hostName.optional(),
  COVER_HOST: hostName.optional(),
  COUNT_LIMIT: wholeNumber(1_000_000).optional(),
  ALLOW_PRIVATE_ADDRESSES: flag.default(false),
});

export let settings = schema.parse({});

/** An empty value counts as unset. Values are never quoted back, since some are secrets. */
export function applySettings(environment: Record<string, string | undefined>) {
  const result = schema.safeParse(
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  if (!result.success) {
    const problems = result.error.issues.map((issue) => `${issue.path.join()} ${issue.message}`);
    throw new CommandError(`Wrong setting: ${problems.join("; ")}.`);
  }
  settings = result.data;
}

/** dotenv would end such a value at its #, and so give another password or path than the one that was meant. */
const UNQUOTED_HASH = /^[ \t]*(?:export +)?(\w+)[ \t]*=(?![ \t]*['"`])[^#\r\n]*(?<![ \t])#/gm;

function readEnvFile() {
  const text = decodeText(readFileSync(".env"));
  for (const [, name = ""] of text.matchAll(UNQUOTED_HASH))
    if (name in schema.shape)
      throw new CommandError(
        `Wrong setting: ${name} has a # in .env. Put the value in single quotes, or a space before a comment.`,
      );
  return dotenv.parse(text);
}

/** The environment wins over `.env`. */
export function loadSettings() {
  if (existsSync(".env")) dotenv.populate(process.env, readEnvFile());
  applySettings(process.env);
}
