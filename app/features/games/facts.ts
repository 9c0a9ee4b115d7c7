import { wordFacts } from "~/features/articles/game-facts";
import { DAY_MS } from "~/lib/input/days";
import type { GameFields, ListedGame } from "./game";

const unbroken = (words: string) => words.replace(" ", "\u00a0");

/** The few facts that fit on a card. */
export function factsInBrief(game: ListedGame) {
  const { provider, rtp, reels, rows, volatility } = wordFacts(game);
  const grid = reels && rows ? `${game.reels}×${game.rows}` : unbroken(reels);
  return [provider, unbroken(rtp), grid, volatility].filter(Boolean);
}

const NEW_FOR_MS = 61 * DAY_MS;

/** Released in the last two months. Only the month is known, so its middle stands for it, and a year says too little. */
export const isNew = ({ released }: Pick<GameFields, "released">) =>
  released?.length === "2026-03".length && Date.now() - Date.parse(`${released}-15`) < NEW_FOR_MS;
