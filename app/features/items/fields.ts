// How a field of a game, category, page, ad or campaign is declared. Its type, validation, column, form value and
// words in history all follow from the declaration.
import type { Row, Tables } from "~db/tables";
import { OLD_ADDRESSES_LABEL } from "~/features/redirects/labels";
import { MAX_NAME_CHARS } from "~/lib/constants";
import type { Topic } from "~/lib/runtime/cache.server";

/** The label of each value that can be chosen. */
type Choices = Record<string, string>;

/** For each type of field: its value in the API, what its column holds, and what else its declaration has to say. */
interface FieldTypes {
  flag: { value: boolean; stored: number; options: object };
  /** One line that can't be empty. */
  name: { value: string; stored: string; options: { maxChars: number } };
  /** One line. Line breaks become spaces. */
  line: { value: string; stored: string; options: { maxChars: number } };
  text: { value: string; stored: string; options: { maxChars: number } };
  /** Markdown. */
  article: { value: string; stored: string; options: object };
  address: { value: string; stored: string; options: object };
  /** A web address, or a path under /uploads/ or /images/. */
  picture: { value: string; stored: string; options: object };
  wholeNumber: { value: number; stored: number; options: { min: number; max: number } };
  percent: { value: number; stored: number; options: { min: number } };
  /** In lira. */
  price: { value: number; stored: number; options: { max: number } };
  /** YYYY-MM, or only the year. */
  month: { value: string; stored: string; options: object };
  /** A form has a day for it, and a time too with `hasTime`. With `isEnd`, the value is the first instant after that day. */
  instant: { value: string; stored: number; options: { isEnd: boolean; hasTime?: boolean } };
  choice: { value: string; stored: string; options: { choices: Choices; error?: string } };
  /** One or more of the choices. */
  choices: { value: string[]; stored: string; options: { choices: Choices; errorIfNone: string } };
  /** Short texts, typed with commas between them. */
  names: {
    value: string[];
    stored: string;
    options: { labelOfOne: string; maxChars: number; maxCount: number };
  };
  /** The id of another item. */
  id: { value: string; stored: string; options: { error: string } };
  ids: { value: string[]; stored: never; options: { maxCount: number } };
  oldAddresses: { value: string[]; stored: never; options: object };
}
type FieldType = keyof FieldTypes;

/** These may be kept in a table of their own. Their `column` is then null, and their item reads and writes them. */
type OwnTableType = "article" | "ids" | "oldAddresses";

type FieldOfType<Type extends FieldType, Column> = FieldTypes[Type]["options"] & {
  type: Type;
  label: string;
  column: Column | (Type extends OwnTableType ? null : never);
  /** What a change to it invalidates, besides what any change to its item does. */
  invalidates: readonly Topic[];
  /** A game's fact is in the form's 'Oyun Bilgileri', with this hint, and in the table on the game's page. */
  fact?: { hint?: string };
} & ({ isRequired: true } | { default: Readonly<FieldTypes[Type]["value"]> | null });

export type Field = { [Type in FieldType]: FieldOfType<Type, string> }[FieldType];
export type Fields = Record<string, Field>;

type ColumnHolding<Table extends keyof Tables, Stored> = {
  [Column in keyof Row<Table>]: NonNullable<Row<Table>[Column]> extends Stored ? Column : never;
}[keyof Row<Table>];

/** What an item's declarations have to satisfy: each names a column of the table that can hold its value. */
export type FieldsIn<Table extends keyof Tables> = Record<
  string,
  { [Type in FieldType]: FieldOfType<Type, ColumnHolding<Table, FieldTypes[Type]["stored"]>> }[FieldType]
>;

type NonNullValue<F extends Field> = F extends { type: "choice"; choices: infer C }
  ? keyof C
  : F extends { type: "choices"; choices: infer C }
    ? (keyof C)[]
    : FieldTypes[F["type"]]["value"];

/** A field can be null only if that is its default. */
export type Value<F extends Field> = NonNullValue<F> | (F extends { default: null } ? null : never);
export type Values<F extends Fields> = { -readonly [Name in keyof F]: Value<F[Name]> };

/** The names of the fields whose declarations have these properties. */
export type NameWith<F extends Fields, Properties> = {
  [Name in keyof F]: F[Name] extends Properties ? Name : never;
}[keyof F];

/** An object with a result for each field. */
export const mapFields = <F extends Fields, Result>(
  fields: F,
  map: (field: Field, name: keyof F & string) => Result,
) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, map(field, name)])) as Record<
    keyof F,
    Result
  >;

export const labelsOf = <F extends Fields>(fields: F) => mapFields(fields, ({ label }) => label);

/** Between the names in one field or cell. */
export const LIST_SEPARATOR = /[,;|\n]/;

export const OLD_ADDRESSES_FIELD = {
  type: "oldAddresses",
  label: OLD_ADDRESSES_LABEL,
  column: null,
  default: [],
  invalidates: ["oldAddresses"],
} as const;

/** The operator's own words for a search result. Where one is empty, the page's usual one is used. */
export const SEO_FIELDS = {
  seoTitle: {
    type: "line",
    label: "SEO Başlığı",
    column: "seo_title",
    maxChars: MAX_NAME_CHARS,
    default: "",
    invalidates: [],
  },
  seoDescription: {
    type: "line",
    label: "SEO Açıklaması",
    column: "seo_description",
    maxChars: 400,
    default: "",
    invalidates: [],
  },
} as const;

/** Asks search engines to leave an item's page out. The home page has the two texts above, but not this. */
export const NO_INDEX_FIELD = {
  type: "flag",
  label: "Arama motorlarına kapalı",
  column: "is_no_index",
  default: false,
  invalidates: [],
} as const;
