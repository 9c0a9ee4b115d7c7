import { DAY_MS } from "~/lib/input/days";
import { describeValue } from "~/lib/input/format";
import { gameWords, type GameFields, type ListedGame } from "./game";

const WORDS = gameWords([]);

/** The few facts that fit on a card. */
export function factsInBrief({ provider, rtp, reels, rows, volatility }: ListedGame) {
  return [
    provider,
    rtp && `RTP\u00a0${describeValue(WORDS, "rtp", rtp)}`,
    reels && (rows ? `${reels}×${rows}` : `${reels}\u00a0makara`),
    volatility && `${describeValue(WORDS, "volatility", volatility)} volatilite`,
  ].filter(Boolean);
}

const NEW_FOR_MS = 61 * DAY_MS;

/** Released in the last two months. Only the month is known, so its middle stands for it, and a year says too little. */
export const isNew = ({ released }: Pick<GameFields, "released">) =>
  released?.length === "2026-03".length && Date.now() - Date.parse(`${released}-15`) < NEW_FOR_MS;
