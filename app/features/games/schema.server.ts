import { z } from "zod";
import { onCoverHost, onGameHost } from "~/features/catalogue/catalogue.server";
import {
  flag,
  longText,
  nameText,
  pictureAddress,
  validate,
  validateChanges,
  webAddress,
} from "~/lib/validation.server";
import { GAME_LABELS } from "./game";

const gameSchema = z.object({
  title: nameText(GAME_LABELS.title),
  coverUrl: pictureAddress(GAME_LABELS.coverUrl).overwrite(onCoverHost),
  iframeUrl: webAddress(GAME_LABELS.iframeUrl).overwrite(onGameHost),
  description: longText(GAME_LABELS.description),
  isFavorite: flag(GAME_LABELS.isFavorite),
  isHidden: flag(GAME_LABELS.isHidden),
});

const newGameSchema = gameSchema.extend({
  description: gameSchema.shape.description.default(""),
  isFavorite: gameSchema.shape.isFavorite.default(false),
  isHidden: gameSchema.shape.isHidden.default(false),
});
const changesSchema = gameSchema.partial();

export type GameFields = z.output<typeof gameSchema>;

export const parseNewGame = (input: unknown): GameFields => validate(newGameSchema, input);

export const parseGameChanges = (stored: GameFields, input: unknown) =>
  validateChanges(changesSchema, stored, input);
