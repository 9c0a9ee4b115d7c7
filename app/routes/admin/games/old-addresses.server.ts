// 'Eski Adresler' lists the addresses of every kind of page, and changes each through that page's own operation.
import { findGameId, MAX_SUGGESTED, pathIn, suggestGames } from "~/features/games/admin/naming.server";
import { changeCategory, listCategories } from "~/features/games/categories/categories.server";
import { changeGame } from "~/features/games/store.server";
import { KIND_LABELS, type Actor } from "~/features/history/history";
import { listPages } from "~/features/pages/pages.server";
import { changePage } from "~/features/pages/store.server";
import {
  changeFixedPage,
  findOldAddress,
  loadOldAddresses,
  pathOfTarget,
  type NamedTarget,
  type Target,
} from "~/features/redirects/old-addresses.server";
import { LIBRARY_PAGE_SIZE } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { FIXED_PAGES } from "~/lib/http/paths";
import { pageWithin } from "~/lib/http/search-params";
import { fold } from "~/lib/input/fold";

const labelOf = ({ kind, name }: NamedTarget) =>
  kind === "category" || kind === "page" ? `${KIND_LABELS[kind]}: ${name}` : name;

export async function addressesTable(term: string, wantedPage: number) {
  const wanted = fold(term);
  const all = (await loadOldAddresses())
    .filter(({ address, name }) => !wanted || fold(`${address} ${name}`).includes(wanted))
    .sort((a, b) => (a.address < b.address ? -1 : 1));
  const { offset, ...paging } = pageWithin(all.length, LIBRARY_PAGE_SIZE, wantedPage);
  const rows = all
    .slice(offset, offset + LIBRARY_PAGE_SIZE)
    .map((row) => ({ address: row.address, path: pathOfTarget(row), name: labelOf(row) }));
  return { rows, total: all.length, paging };
}

const targetsBesideGames = async (): Promise<NamedTarget[]> => [
  ...Object.entries(FIXED_PAGES).map(([id, name]) => ({ kind: "fixed" as const, id, name })),
  ...(await listCategories()).map(({ slug, name }) => ({ kind: "category" as const, id: slug, name })),
  ...(await listPages()).map(({ _id, title }) => ({ kind: "page" as const, id: _id, name: title })),
];

export const suggestTargets = async () => [
  ...new Set([
    ...(await targetsBesideGames()).slice(0, MAX_SUGGESTED).map(labelOf),
    ...(await suggestGames()),
  ]),
];

/** A game, or else another page, by its name or address. */
async function findTarget(typed: string): Promise<Target> {
  const [key, id] = [fold(typed), await findGameId(typed)];
  if (id) return { kind: "game", id };
  // Another site's home page isn't ours.
  const path = key.startsWith("http") && pathIn(key) === "/" ? "" : pathIn(key);
  const found = (await targetsBesideGames()).find(
    (target) => [target.name, labelOf(target)].map(fold).includes(key) || pathOfTarget(target) === path,
  );
  if (found) return found;
  throw fieldError("target", key ? "Bu adla bir oyun, kategori ya da yazı yok" : "Gideceği sayfayı yazın");
}

const CHANGES = { game: changeGame, category: changeCategory, page: changePage, fixed: changeFixedPage };

const changeAddresses = (actor: Actor, { kind, id }: Target, changeList: (addresses: string[]) => string[]) =>
  CHANGES[kind](actor, id, ({ oldAddresses }) => ({ oldAddresses: changeList(oldAddresses) }));

/** Returns the path that it leads to. */
export async function addOldAddress(actor: Actor, address: string, target: string) {
  if (!address.trim()) throw fieldError("oldAddresses", "Eski adresi yazın");
  const found = await findTarget(target);
  await changeAddresses(actor, found, (addresses) => [...addresses, address]);
  return pathOfTarget(found);
}

export async function removeOldAddress(actor: Actor, address: string) {
  const target = await findOldAddress(address);
  if (target)
    await changeAddresses(actor, target, (addresses) => addresses.filter((other) => other !== address));
}
