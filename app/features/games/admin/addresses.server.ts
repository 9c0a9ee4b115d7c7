// Other ways to a page, given from outside its own dialog: the list of 'Eski Adresler', and a search's nickname.
import type { Actor } from "~/features/history/history";
import { LIBRARY_PAGE_SIZE } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { pathOf } from "~/lib/http/paths";
import { pageWithin } from "~/lib/http/search-params";
import { changeCategory, listCategories } from "../categories/categories.server";
import { gamesInOrder, selectGames } from "../games.server";
import { ANY_SITE, loadOldAddresses, type Target } from "../old-addresses.server";
import { changeGame } from "../store.server";

/** More would make the page heavy. Any title can still be typed. */
const MAX_SUGGESTED_GAMES = 1000;

const nameOfCategory = (name: string) => `Kategori: ${name}`;

export async function addressesTable(term: string, wantedPage: number) {
  const wanted = fold(term);
  const all = [...(await loadOldAddresses())]
    .filter(([address, { name }]) => !wanted || fold(`${address} ${name}`).includes(wanted))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const { offset, ...paging } = pageWithin(all.length, LIBRARY_PAGE_SIZE, wantedPage);
  const rows = all.slice(offset, offset + LIBRARY_PAGE_SIZE).map(([address, { kind, id, name }]) => ({
    address,
    path: pathOf(kind, id),
    name: kind === "game" ? name : nameOfCategory(name),
  }));
  return { rows, total: all.length, paging };
}

export const suggestGames = async () =>
  (await gamesInOrder().select("title").limit(MAX_SUGGESTED_GAMES).execute()).map(({ title }) => title);

export const suggestTargets = async () => [
  ...(await suggestGames()),
  ...(await listCategories()).map(({ name }) => nameOfCategory(name)),
];

const pathIn = (key: string) => URL.parse(key, ANY_SITE)?.pathname.replace(/\/$/, "") ?? "";

/** By its title or its address. */
async function findGameId(typed: string) {
  const key = fold(typed);
  const id = pathIn(key).startsWith(pathOf("game")) ? pathIn(key).slice(pathOf("game").length) : "";
  const [game] = await selectGames()
    .select("id")
    .where((row) => row.or([row("title_key", "=", key), row("id", "=", id)]))
    .execute();
  return game?.id;
}

/** A game, or else a category by its name or address. */
async function findTarget(typed: string): Promise<Omit<Target, "name">> {
  const [key, id] = [fold(typed), await findGameId(typed)];
  if (id) return { kind: "game", id };
  const category = (await listCategories()).find(
    ({ slug, name }) =>
      [name, nameOfCategory(name)].map(fold).includes(key) || pathOf("category", slug) === pathIn(key),
  );
  if (category) return { kind: "category", id: category.slug };
  throw fieldError(
    "target",
    key ? "Bu adla bir oyun ya da kategori yok" : "Gideceği oyunu ya da kategoriyi yazın",
  );
}

function changeAddresses(
  actor: Actor,
  { kind, id }: Omit<Target, "name">,
  changeList: (addresses: string[]) => string[],
) {
  const changesTo = ({ oldAddresses }: { oldAddresses: string[] }) => ({
    oldAddresses: changeList(oldAddresses),
  });
  return kind === "game" ? changeGame(actor, id, changesTo) : changeCategory(actor, id, changesTo);
}

/** Returns the path that it leads to. */
export async function addOldAddress(actor: Actor, address: string, target: string) {
  if (!address.trim()) throw fieldError("oldAddresses", "Eski adresi yazın");
  const found = await findTarget(target);
  await changeAddresses(actor, found, (addresses) => [...addresses, address]);
  return pathOf(found.kind, found.id);
}

export async function removeOldAddress(actor: Actor, address: string) {
  const target = (await loadOldAddresses([address])).get(address);
  if (target)
    await changeAddresses(actor, target, (addresses) => addresses.filter((other) => other !== address));
}

/** Returns the path of the game's page. */
export async function addNickname(actor: Actor, nickname: string, game: string) {
  const id = await findGameId(game);
  if (!id) throw fieldError("target", game.trim() ? "Bu adla bir oyun yok" : "Oyunun adını yazın");
  if (!nickname.trim()) throw fieldError("nicknames", "Takma adı yazın");
  await changeGame(actor, id, ({ nicknames }) => ({ nicknames: [...nicknames, nickname] }));
  return pathOf("game", id);
}
