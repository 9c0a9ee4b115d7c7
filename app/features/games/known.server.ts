// Which game a title and an address stand for, in an import, a bulk add and the picker.
import { findEntryByTitle } from "~/features/catalogue/catalogue.server";
import { symbolInAddress } from "~/features/catalogue/hosts";
import { looseKeyOf } from "~/features/catalogue/titles";
import { fold } from "~/lib/input/fold";
import { selectGames } from "./games.server";

export interface GameName {
  title: string;
  /** The provider's, if the game's address has one. */
  symbol?: string;
}

/** Finds what was added under a game's name, by that game's symbol first and then by its title. */
export class GameIndex<Value> {
  private byTitle = new Map<string, GameName & { value: Value }>();
  private bySymbol = new Map<string, Value>();
  private byLooseTitle = new Map<string, GameName & { value: Value }>();

  /** Of two that are alike, the first stays. */
  add({ title, symbol }: GameName, value: Value) {
    const [entry, key] = [{ title, symbol, value }, looseKeyOf(title)];
    this.byTitle.set(fold(title), entry);
    if (symbol && !this.bySymbol.has(symbol)) this.bySymbol.set(symbol, value);
    if (!this.byLooseTitle.has(key)) this.byLooseTitle.set(key, entry);
  }

  findExactly = (title: string) => this.byTitle.get(fold(title))?.value;

  find({ title, symbol }: GameName) {
    const [same, alike] = [this.byTitle.get(fold(title)), this.byLooseTitle.get(looseKeyOf(title))];
    if (same && same.symbol === symbol) return same.value;
    // Two games can't have one title, but two symbols with like titles are two games.
    const byTitle = same ?? (symbol && alike?.symbol ? undefined : alike);
    return (
      this.bySymbol.get(symbol ?? "") ??
      byTitle?.value ??
      (symbol ? undefined : this.bySymbol.get(findEntryByTitle(title)?.symbol ?? ""))
    );
  }
}

/** The ids of the site's games. */
export async function loadKnownGames() {
  const known = new GameIndex<string>();
  for (const { id, title, iframe_url } of await selectGames()
    .select(["id", "title", "iframe_url"])
    .orderBy("seq")
    .execute())
    known.add({ title, symbol: symbolInAddress(iframe_url) }, id);
  return known;
}
