import * as z from "zod";
import { findEntryOf, onCoverHost, onGameHost } from "~/features/catalogue/catalogue.server";
import { NOTHING_KNOWN } from "~/features/catalogue/facts";
import { FACT_SCHEMAS } from "~/features/catalogue/facts.server";
import { articleText, SEO_SCHEMAS } from "~/features/articles/schema.server";
import {
  differences,
  flag,
  listOf,
  longText,
  nameText,
  pictureAddress,
  validate,
  validateChanges,
  webAddress,
} from "~/lib/input/validation.server";
import { LIST_SEPARATOR, MAX_CATEGORIES } from "./categories/category";
import { GAME_LABELS } from "./game";
import { oldAddressesSchema } from "~/features/redirects/spelling.server";

const MAX_NICKNAMES = 20;

const gameSchema = z.object({
  title: nameText(GAME_LABELS.title),
  coverUrl: pictureAddress(GAME_LABELS.coverUrl).overwrite(onCoverHost),
  iframeUrl: webAddress(GAME_LABELS.iframeUrl).overwrite(onGameHost),
  description: longText(GAME_LABELS.description),
  isFavorite: flag(GAME_LABELS.isFavorite),
  isHidden: flag(GAME_LABELS.isHidden),
  isClosed: flag(GAME_LABELS.isClosed),
  categories: listOf(
    GAME_LABELS.categories,
    LIST_SEPARATOR,
    nameText(GAME_LABELS.categories),
    MAX_CATEGORIES,
  ).transform((slugs) => slugs.sort()),
  nicknames: listOf(GAME_LABELS.nicknames, LIST_SEPARATOR, nameText("Takma ad", 60), MAX_NICKNAMES),
  oldAddresses: oldAddressesSchema,
  article: articleText(GAME_LABELS.article),
  ...FACT_SCHEMAS,
  ...SEO_SCHEMAS,
});

const newGameSchema = gameSchema.partial().extend({
  title: gameSchema.shape.title,
  coverUrl: gameSchema.shape.coverUrl,
  iframeUrl: gameSchema.shape.iframeUrl,
});
const changesSchema = gameSchema.partial();

export type GameFields = z.output<typeof gameSchema>;

const DEFAULTS = {
  description: "",
  article: "",
  seoTitle: "",
  seoDescription: "",
  isFavorite: false,
  isHidden: false,
  isClosed: false,
  categories: [],
  nicknames: [],
  oldAddresses: [],
  ...NOTHING_KNOWN,
};

/** A game of the catalogue gets its categories and facts, where the input doesn't say. */
export function parseNewGame(input: unknown): GameFields {
  const given = validate(newGameSchema, input);
  const fields = { ...DEFAULTS, ...findEntryOf(given.title, given.iframeUrl)?.known };
  const { title, coverUrl, iframeUrl } = given;
  return { title, coverUrl, iframeUrl, ...fields, ...differences(fields, given) };
}

export const parseGameChanges = (stored: Partial<GameFields>, input: unknown) =>
  validateChanges(changesSchema, stored, input);
