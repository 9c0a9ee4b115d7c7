// The validation that follows from a field's declaration.
import * as z from "zod";
import { articleText } from "~/features/articles/schema.server";
import { MAX_OLD_ADDRESSES, oldAddressesUpTo } from "~/features/redirects/spelling.server";
import { formatNumber } from "~/lib/input/format";
import { repairPrice } from "~/lib/input/pasted.server";
import {
  flag,
  instant,
  listOf,
  longText,
  nameText,
  optionalPictureAddress,
  optionalWebAddress,
  pictureAddress,
  validateChanges,
  webAddress,
  wholeNumber,
} from "~/lib/input/validation.server";
import { LIST_SEPARATOR, mapFields, type Field, type Fields, type Value } from "./fields";

function schemaOfType(field: Field): z.ZodType {
  // A message leaves out the label's unit, as in "Ücret (TL)".
  const label = field.label.replace(/ \(.+\)$/, "");
  const isRequired = "isRequired" in field;
  switch (field.type) {
    case "flag":
      return flag(label);
    case "name":
      return nameText(label, field.maxChars);
    case "line":
      return longText(label, field.maxChars).transform((text) => text.replace(/\s+/g, " "));
    case "text":
      return longText(label, field.maxChars);
    case "article":
      return articleText(label);
    case "address":
      return isRequired ? webAddress(label) : optionalWebAddress(label);
    case "picture":
      return isRequired ? pictureAddress(label) : optionalPictureAddress(label);
    case "wholeNumber":
      return wholeNumber(label, field.min, field.max);
    case "percent": {
      const error = `${label} ${field.min} ile 100 arasında, 96,50 gibi bir yüzde olmalı`;
      return z.number(error).min(field.min, error).max(100, error);
    }
    case "price": {
      const error = `${label} 0 ile ${formatNumber(field.max)} arasında, 12.500 ya da 12.500,50 gibi bir tutar olmalı`;
      return z.preprocess(
        repairPrice,
        z.number(error).min(0, error).max(field.max, error).multipleOf(0.01, error),
      );
    }
    case "month": {
      const error = `${label} 2023-07 gibi bir ay ya da 2023 gibi bir yıl olmalı`;
      return z.string(error).regex(/^(19|20)\d\d(-(0[1-9]|1[0-2]))?$/, error);
    }
    case "instant":
      return instant(label);
    case "choice": {
      const listed = Object.entries(field.choices).map(([value, words]) => `${words} (${value})`);
      const error = field.error ?? `${label} şunlardan biri olmalı: ${listed.join(", ")}`;
      return z.enum(Object.keys(field.choices), error);
    }
    case "choices": {
      const values = Object.keys(field.choices);
      const error = `${label} şunlardan oluşan bir dizi olmalı: ${values.join(", ")}`;
      return z
        .array(z.enum(values, error), error)
        .min(1, field.errorIfNone)
        .transform((chosen) => values.filter((value) => chosen.includes(value)));
    }
    case "names":
      return listOf(label, LIST_SEPARATOR, nameText(field.labelOfOne, field.maxChars), field.maxCount);
    case "id":
      return z.string(field.error);
    case "ids":
      return listOf(label, LIST_SEPARATOR, nameText(label), field.maxCount).transform((ids) => ids.sort());
    case "oldAddresses":
      return oldAddressesUpTo(MAX_OLD_ADDRESSES);
  }
}

export function schemaOf<F extends Field>(field: F) {
  const schema = schemaOfType(field);
  return ("default" in field && field.default === null ? schema.nullable() : schema) as z.ZodType<Value<F>>;
}

type Shape<F extends Fields> = { -readonly [Name in keyof F]: z.ZodType<Value<F[Name]>> };

/** `own` has the schemas of the fields to which an item adds a rule of its own. */
export function schemasOf<F extends Fields>(fields: F, own: Partial<Shape<NoInfer<F>>> = {}) {
  const shape = mapFields(fields, (field, name) => own[name] ?? schemaOf(field)) as Shape<F>;
  const withDefaults = mapFields(fields, (field, name) => {
    const schema = shape[name] as z.ZodType;
    return "default" in field ? schema.default(field.default) : schema;
  }) as Shape<F>;
  return { forNew: z.object(withDefaults), forChanges: z.object(shape).partial() };
}

/** `validateChanges` for an item that has old addresses. If an import gave it too many, it may keep that many. */
export function validateChangesOfPage<Stored extends { oldAddresses?: string[] }>(
  schema: z.ZodObject,
  stored: Stored,
  input: unknown,
) {
  const count = stored.oldAddresses?.length ?? 0;
  const fitting =
    count > MAX_OLD_ADDRESSES ? schema.extend({ oldAddresses: oldAddressesUpTo(count).optional() }) : schema;
  return validateChanges(fitting, stored, input);
}
