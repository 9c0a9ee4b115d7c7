// How a game's facts read in running text: on its card in an article, and in its search result.
import { formatNumber } from "~/lib/input/format";

type FactName = "provider" | "rtp" | "reels" | "rows" | "pays" | "ways" | "volatility";

/** As they are stored, or as they are typed in a game's form. */
export type Facts = Record<FactName, string | number | null>;

const WAYS_WORDS: Record<string, string> = {
  lines: "ödeme çizgisi",
  ways: "ödeme yolu",
  megaways: "yollu Megaways",
};
const VOLATILITY_WORDS: Record<string, string> = { low: "Düşük", medium: "Orta", high: "Yüksek" };

/** A fact that isn't known is empty. */
export function wordFacts(game: Facts) {
  const textOf = (name: FactName) => String(game[name] ?? "").trim();
  function counted(name: FactName, noun?: string) {
    const count = Number(textOf(name).replace(/[.\s]/g, ""));
    return count > 0 && noun ? `${formatNumber(count)} ${noun}` : "";
  }
  const rtp = Number(textOf("rtp").replace("%", "").replace(",", "."));
  const volatility = VOLATILITY_WORDS[textOf("volatility")];
  return {
    provider: textOf("provider"),
    rtp: rtp > 0 ? `RTP %${rtp.toFixed(2).replace(".", ",")}` : "",
    volatility: volatility ? `${volatility} volatilite` : "",
    reels: counted("reels", "makara"),
    rows: counted("rows", "sıra"),
    ways: counted("ways", WAYS_WORDS[textOf("pays")]),
  };
}
