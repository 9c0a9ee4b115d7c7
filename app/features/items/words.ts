// How a field's value reads to the operator, whether it is stored or still as it was typed.
import { dayOf, instantOfTyped, isDay, timeOf } from "~/lib/input/days";
import { formatDay, formatInstant, formatMonth, type FieldWords } from "~/lib/input/format";
import { labelsOf, type Field, type Fields } from "./fields";

function describeInstant(value: string, isEnd: boolean) {
  if (isDay(value)) return formatDay(value);
  const instant = instantOfTyped(value) || Date.parse(value);
  if (Number.isNaN(instant)) return undefined;
  // As in the dialog, an end at midnight is the day before it.
  return timeOf(instant) === "00:00" ? formatDay(dayOf(instant - Number(isEnd))) : formatInstant(instant);
}

type NameOfId = (id: string) => string | undefined;

function describe(field: Field | undefined, value: unknown, nameOfId: NameOfId) {
  const text = String(value);
  const nameEach = (nameOf: NameOfId) =>
    text
      .split(",")
      .map((key) => nameOf(key) ?? key)
      .join(", ");
  switch (field?.type) {
    case "percent":
      return typeof value === "number" ? `%${value.toFixed(2).replace(".", ",")}` : undefined;
    case "month":
      return /^\d{4}-(0[1-9]|1[0-2])$/.test(text) ? formatMonth(text) : undefined;
    case "instant":
      return describeInstant(text, field.isEnd);
    case "choice":
    case "choices":
      return nameEach((key) => (Object.hasOwn(field.choices, key) ? field.choices[key] : undefined));
    case "id":
      return nameOfId(text);
    case "ids":
      return nameEach(nameOfId);
  }
}

interface WordsOptions {
  /** The labels of what history or a form has besides the fields. */
  labels?: Record<string, string>;
  /** The name of an item that a field refers to. */
  nameOfId?: NameOfId;
}

export const wordsOf = (fields: Fields, { labels, nameOfId = () => undefined }: WordsOptions = {}) =>
  ({
    labels: { ...labelsOf(fields), ...labels },
    pictures: Object.keys(fields).filter((name) => fields[name]?.type === "picture"),
    describe: (name, value) => describe(fields[name], value, nameOfId),
  }) satisfies FieldWords;
