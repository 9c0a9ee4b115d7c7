import { z } from "zod";
import { isOwnPicture, isWebAddress } from "./addresses";
import { MAX_ADDRESS_CHARS, MAX_NAME_CHARS, MAX_TEXT_CHARS } from "./constants";
import { AppError, fieldErrors, type FieldErrors } from "./errors";
import { fold } from "./fold";
import { formatNumber } from "./format";

const required = (label: string) => `${label} gerekli`;

export const anyText = (label: string, maxChars: number) =>
  z
    .string({ error: (issue) => (issue.input == null ? required(label) : `${label} metin olmalı`) })
    .max(maxChars, `${label} en fazla ${formatNumber(maxChars)} karakter olabilir`);

const trimmedText = (label: string, maxChars: number) =>
  anyText(label, maxChars).overwrite((value) => value.toWellFormed().replace(/\r\n?/g, "\n").trim());

/** One line that can't be empty. */
export const nameText = (label: string, maxChars = MAX_NAME_CHARS) =>
  trimmedText(label, maxChars)
    .refine((value) => fold(value) !== "", required(label))
    .refine((value) => !/\p{Cc}/u.test(value), `${label} satır sonu ya da denetim karakteri içeremez`);

/** Any number of lines. Null reads as empty. */
export const longText = (label: string) =>
  z.preprocess(
    (value) => value ?? "",
    trimmedText(label, MAX_TEXT_CHARS).refine(
      (value) => !/(?![\n\t])\p{Cc}/u.test(value),
      `${label} denetim karakteri içeremez`,
    ),
  );

const mustBeAddress = (label: string) =>
  `${label} http:// ya da https:// ile başlayan geçerli bir adres olmalı`;

export const webAddress = (label: string) =>
  trimmedText(label, MAX_ADDRESS_CHARS).min(1, required(label)).refine(isWebAddress, mustBeAddress(label));

/** A web address, a path under /uploads/ or /images/, or nothing. */
const picture = (label: string) =>
  trimmedText(label, MAX_ADDRESS_CHARS).refine(
    (value) => value === "" || isWebAddress(value) || isOwnPicture(value),
    mustBeAddress(label),
  );

export const pictureAddress = (label: string) => picture(label).min(1, required(label));

export const optionalPictureAddress = (label: string) => z.preprocess((value) => value ?? "", picture(label));

export const flag = (label: string) => z.boolean(`${label} true ya da false olmalı`);

export function wholeNumber(label: string, min: number, max: number) {
  const error = `${label} ${formatNumber(min)} ile ${formatNumber(max)} arasında bir tam sayı olmalı`;
  return z.int(error).min(min, error).max(max, error);
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Returns the valid input, or throws an error with the first complaint about each field. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;

  const fields: FieldErrors = {};
  for (const { path, message } of result.error.issues) {
    if (path.length === 0) throw new AppError("invalid", "İstek gövdesi bir JSON nesnesi olmalı");
    fields[String(path[0])] ??= message;
  }
  throw fieldErrors(fields);
}
