import { findEntryOf, onCoverHost, onGameHost } from "~/features/catalogue/catalogue.server";
import { schemaOf, schemasOf, validateChangesOfPage } from "~/features/items/schemas.server";
import { isObject, validate } from "~/lib/input/validation.server";
import { FACT_SCHEMAS } from "./facts.server";
import { GAME_FIELDS, type GameFields } from "./game";

const { forNew, forChanges } = schemasOf(GAME_FIELDS, {
  coverUrl: schemaOf(GAME_FIELDS.coverUrl).transform(onCoverHost),
  iframeUrl: schemaOf(GAME_FIELDS.iframeUrl).transform(onGameHost),
  ...FACT_SCHEMAS,
});

/** A game of the catalogue gets its categories and facts, where the input doesn't say. */
export function parseNewGame(input: unknown): GameFields {
  const game = validate(forNew, input);
  const known = Object.entries(findEntryOf(game.title, game.iframeUrl)?.known ?? {});
  const notGiven = known.filter(([name]) => isObject(input) && input[name] === undefined);
  return { ...game, ...Object.fromEntries(notGiven) };
}

export const parseGameChanges = (stored: Partial<GameFields>, input: unknown) =>
  validateChangesOfPage(forChanges, stored, input);
