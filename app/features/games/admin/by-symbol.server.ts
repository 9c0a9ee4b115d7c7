// What the game form fills in when it is given the provider's code.
import { addressesOf, findEntryBySymbol, PROVIDER_NAME } from "~/features/catalogue/catalogue.server";
import { symbolNamedBy } from "~/features/catalogue/symbols";
import { asTyped } from "~/features/items/form";
import { valuesIn } from "~/lib/input/form";
import { listCategories } from "../categories/categories.server";
import { GAME_FIELDS } from "../game";
import { GAME_FORM, isAsPicked, isUntyped, keepsCover, KNOWN_FIELDS, type GameValues } from "./game-form";

/** All that is known of a code's game, as the form shows it. The catalogue needn't have it. */
export async function valuesOfSymbol(symbol: string): Promise<GameValues> {
  const entry = findEntryBySymbol(symbol);
  const slugs = (await listCategories()).map(({ slug }) => slug);
  const game = {
    title: entry?.title ?? "",
    provider: PROVIDER_NAME,
    ...entry?.known,
    categories: entry?.known.categories.filter((slug) => slugs.includes(slug)),
    ...addressesOf(symbol),
  };
  return valuesIn(GAME_FORM, asTyped(GAME_FIELDS, game));
}

/** The provider's address, and whatever is known of the game where the operator has typed nothing. */
export async function fieldsFromSymbol(values: GameValues, symbol: string): Promise<Partial<GameValues>> {
  // The picker has filled the form in, so a fact that is empty now was emptied on purpose.
  if (isAsPicked(values, "iframeUrl") && symbolNamedBy(values.iframeUrl) === symbol)
    return { iframeUrl: addressesOf(symbol).iframeUrl };
  const known = await valuesOfSymbol(symbol);
  const untyped = KNOWN_FIELDS.filter((name) => isUntyped(values, name));
  return {
    ...Object.fromEntries(untyped.map((name) => [name, known[name]])),
    title: values.title.trim() || known.title,
    iframeUrl: known.iframeUrl,
    coverUrl: keepsCover(values, symbol) ? values.coverUrl : known.coverUrl,
  };
}
