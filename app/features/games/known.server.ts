// Which game a title and an address stand for, in an import, a bulk add and the picker.
import { setImmediate as letOthersRun } from "node:timers/promises";
import { findEntryByTitle } from "~/features/catalogue/catalogue.server";
import { firstSymbolIn } from "~/features/catalogue/symbols.server";
import { looseKeyOf } from "~/features/catalogue/titles";
import { fold } from "~/lib/input/fold";
import { chunksOf } from "~/lib/runtime/chunks";
import { selectGames } from "./games.server";

/** Other requests are served after each this many. */
const GAMES_PER_TURN = 1000;

export interface GameName {
  title: string;
  /** The provider's, if the game's address has one. */
  symbol?: string;
}

/** A map from games to values. It finds a game by the provider's symbol first, and then by its title. */
export class GameIndex<Value> {
  private byTitle = new Map<string, GameName & { value: Value }>();
  private bySymbol = new Map<string, Value>();
  private byLooseTitle = new Map<string, GameName & { value: Value }>();

  /** If two games have the same symbol or nearly the same title, the one that was added first is found. */
  add({ title, symbol }: GameName, value: Value) {
    const entry = { title, symbol, value };
    const key = looseKeyOf(title);
    this.byTitle.set(fold(title), entry);
    if (symbol && !this.bySymbol.has(symbol)) this.bySymbol.set(symbol, value);
    if (!this.byLooseTitle.has(key)) this.byLooseTitle.set(key, entry);
  }

  findExactly = (title: string) => this.byTitle.get(fold(title))?.value;

  find({ title, symbol }: GameName) {
    const same = this.byTitle.get(fold(title));
    const alike = this.byLooseTitle.get(looseKeyOf(title));
    if (same && same.symbol === symbol) return same.value;
    // The same title is always the same game. A similar title is not, if the two have different symbols.
    const byTitle = same ?? (symbol && alike?.symbol ? undefined : alike);
    return (
      this.bySymbol.get(symbol ?? "") ??
      byTitle?.value ??
      (symbol ? undefined : this.bySymbol.get(findEntryByTitle(title)?.symbol ?? ""))
    );
  }
}

/** The ids of the site's games, or of those in `among`. */
export async function loadKnownGames(among = selectGames()) {
  const known = new GameIndex<string>();
  const games = await among.select(["id", "title", "iframe_url"]).orderBy("seq").execute();
  for (const chunk of chunksOf(games, GAMES_PER_TURN)) {
    for (const { id, title, iframe_url } of chunk)
      known.add({ title, symbol: firstSymbolIn(iframe_url) }, id);
    if (chunk.length === GAMES_PER_TURN) await letOthersRun();
  }
  return known;
}
