import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { MAX_ADDRESS_CHARS, MAX_NAME_CHARS, MAX_SELECTED, MAX_TEXT_CHARS } from "../constants";
import { AppError, fieldErrors, type FieldErrors } from "../http/errors";
import { NO_SUCH_DAY } from "./days";
import { fold } from "./fold";
import { formatNumber } from "./format";
import { repairAddress, repairNumber, whyNoAddress } from "./pasted.server";

const required = (label: string) => `${label} gerekli`;

/** Text that is too long gets no further check, since those take longer. */
export const anyText = (label: string, maxChars: number, clean = (text: string) => text) =>
  z
    .string({ error: (issue) => (issue.input == null ? required(label) : `${label} metin olmalı`) })
    .overwrite(clean)
    .max(maxChars, { error: `${label} en fazla ${formatNumber(maxChars)} karakter olabilir`, abort: true });

const tidy = (text: string) => text.toWellFormed().replace(/\r\n?/g, "\n").trim();

/** One line that can't be empty. */
export const nameText = (label: string, maxChars = MAX_NAME_CHARS) =>
  anyText(label, maxChars, tidy)
    .refine((value) => fold(value) !== "", required(label))
    .refine((value) => !/\p{Cc}/u.test(value), `${label} satır sonu ya da denetim karakteri içeremez`);

/** Any number of lines. Null reads as empty. */
export const longText = (label: string, maxChars = MAX_TEXT_CHARS) =>
  z.preprocess(
    (value) => value ?? "",
    anyText(label, maxChars, tidy).refine(
      (value) => !/(?![\n\t])\p{Cc}/u.test(value),
      `${label} denetim karakteri içeremez`,
    ),
  );

/** An array of texts, or one text with `separator` between them. Null reads as empty, and repeats are dropped. */
export const listOf = (label: string, separator: RegExp, item: z.ZodType<string>, maxCount: number) =>
  z
    .preprocess(
      (value) =>
        [value ?? []]
          .flat()
          .flatMap((text) =>
            typeof text === "string" ? text.split(separator).filter((part) => part.trim()) : text,
          ),
      z
        .array(z.unknown())
        .max(maxCount, { error: `${label}: en fazla ${maxCount} tane olabilir`, abort: true }),
    )
    .pipe(z.array(item))
    .transform((items) => [...new Set(items)]);

/** An embed code is longer than the address in it, but no more than this. */
export const MAX_PASTED_CHARS = 2 * MAX_ADDRESS_CHARS;

/** A web address or nothing; for a picture, also a path under /uploads/ or /images/. */
const address = (label: string, isPicture: boolean) =>
  anyText(label, MAX_ADDRESS_CHARS, (text) =>
    text.length > MAX_PASTED_CHARS ? text : repairAddress(tidy(text), isPicture),
  ).superRefine((text, { addIssue }) => {
    const cause = text && whyNoAddress(text, isPicture);
    if (cause) addIssue(`${label} ${cause}`);
  });

export const optionalWebAddress = (label: string) => address(label, false);

export const webAddress = (label: string) => address(label, false).min(1, required(label));

export const pictureAddress = (label: string) => address(label, true).min(1, required(label));

export const optionalPictureAddress = (label: string) =>
  z.preprocess((value) => value ?? "", address(label, true));

export const flag = (label: string) => z.boolean(`${label} true ya da false olmalı`);

export function wholeNumber(label: string, min: number, max: number) {
  const error = `${label} ${formatNumber(min)} ile ${formatNumber(max)} arasında bir tam sayı olmalı`;
  const withComma = `${error}. Binleri virgülle değil, noktayla ayırın`;
  const whole = z.int({
    error: ({ input }) => (typeof input === "string" && /^\d+(,\d{3})+$/.test(input) ? withComma : error),
  });
  return z.preprocess(repairNumber, whole.min(min, error).max(max, error));
}

export function instant(label: string) {
  const error = `${label} 2026-03-09T00:00:00+03:00 gibi geçerli bir tarih ve saat olmalı`;
  function errorFor({ input }: { input: unknown }) {
    if (input === NO_SUCH_DAY) return `${label} geçerli bir gün olmalı`;
    return input == null ? required(label) : error;
  }
  return z.iso
    .datetime({ offset: true, error: errorFor })
    .regex(/^(19|2\d)\d\d-/, error)
    .transform((value) => new Date(value).toISOString());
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

/** For a selection of all that match: they must be few enough, and still as many as the operator saw. */
export function checkSelection(count: number, seenCount: string, what: "oyun" | "öğe") {
  if (count > MAX_SELECTED)
    throw new AppError(
      "tooLarge",
      `Bir seferde en fazla ${formatNumber(MAX_SELECTED)} ${what} seçilebilir. Listeyi daraltın.`,
    );
  if (count !== Number(seenCount))
    throw new AppError(
      "conflict",
      `Liste bu arada değişti: artık ${formatNumber(count)} ${what} eşleşiyor. Sayfayı yenileyip yeniden seçin.`,
    );
}

/** The wanted fields that an item doesn't have already. */
export const differences = <Fields extends object>(item: Fields, wanted: object) =>
  Object.fromEntries(
    Object.entries(wanted).filter(
      ([name, value]) => value !== undefined && !isDeepStrictEqual(value, Reflect.get(item, name)),
    ),
  ) as Partial<Fields>;

/**
 * The fields of the input that differ from the stored item's, validated. The others are neither checked nor
 * repaired, so they stay exactly as they are. `needed` are stored fields that the schema's rules have to see.
 */
export function validateChanges<Fields extends object>(
  schema: z.ZodType<object>,
  stored: Fields,
  input: unknown,
  needed = {},
) {
  return differences(
    stored,
    validate(schema, isObject(input) ? { ...needed, ...differences(stored, input) } : input),
  );
}
