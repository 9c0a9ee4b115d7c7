// An item's fields in a form, where a number is text and an instant is a day.
import { DAY_MS, instantOfTyped, NO_SUCH_DAY, timeOf } from "~/lib/input/days";
import { isChecked, textOf, ticksOf, type FormFields } from "~/lib/input/form";
import { firstDayOf, lastDayOf } from "~/lib/input/range";
import { mapFields, type Field, type Fields, type Values } from "./fields";

type TypedValue<F extends Field> = F["type"] extends "flag"
  ? boolean
  : F["type"] extends "choices" | "ids"
    ? string[]
    : string;
type Typed<F extends Fields> = { -readonly [Name in keyof F]: TypedValue<F[Name]> };

function readerOf({ type }: Field) {
  if (type === "flag") return isChecked;
  return type === "choices" || type === "ids" ? ticksOf : textOf;
}

export const readersOf = <F extends Fields>(fields: F) => mapFields(fields, readerOf) as FormFields<Typed<F>>;

function typedValueOf(field: Field, value: unknown) {
  if (value === null) return "";
  if (typeof value === "number") return String(value).replace(".", ",");
  if (field.type === "instant" && field.hasTime)
    return `${firstDayOf(String(value))}T${timeOf(Date.parse(String(value)))}`;
  if (field.type === "instant") return (field.isEnd ? lastDayOf : firstDayOf)(String(value));
  if (field.type === "names" && Array.isArray(value)) return value.join(", ");
  if (field.type === "oldAddresses" && Array.isArray(value)) return value.join("\n");
  return value;
}

/** An item as its form shows it. A field that it lacks has its default. */
export const asTyped = <F extends Fields>(fields: F, item: Partial<Values<F>> = {}) =>
  mapFields(fields, (field, name) => {
    const fallback = "default" in field ? field.default : null;
    return typedValueOf(field, item[name] === undefined ? fallback : item[name]);
  }) as Typed<F>;

function inputValueOf(field: Field | undefined, typed: unknown) {
  if (!field || typeof typed !== "string") return typed;
  if (typed.trim() === "" && "default" in field) return field.default;
  if (field.type !== "instant") return typed;
  if (!typed) return null;
  const instant = instantOfTyped(typed);
  return Number.isNaN(instant) ? NO_SUCH_DAY : new Date(instant + (field.isEnd ? DAY_MS : 0)).toISOString();
}

/** Some of a form's values as the API takes them. A field that is left empty gets its default. */
export const inputOf = (fields: Fields, typed: object) =>
  Object.fromEntries(Object.entries(typed).map(([name, value]) => [name, inputValueOf(fields[name], value)]));
