// For forms in which the operator types which game they mean.
import type { Actor } from "~/features/history/history";
import { ANY_SITE } from "~/features/redirects/spelling.server";
import { fieldError } from "~/lib/http/errors";
import { pathOf } from "~/lib/http/paths";
import { fold } from "~/lib/input/fold";
import { gamesInOrder, selectGames } from "../games.server";
import { changeGame } from "../store.server";

/** More suggestions would make the page heavy. A title that isn't suggested can still be typed. */
export const MAX_SUGGESTED = 1000;

export const suggestGames = async () =>
  (await gamesInOrder().select("title").limit(MAX_SUGGESTED).execute()).map(({ title }) => title);

/** The path of a typed address, or "" for other text. */
export const pathIn = (key: string) =>
  /^(https?:|\/)/.test(key) ? (URL.parse(key, ANY_SITE)?.pathname.replace(/(?<=.)\/$/, "") ?? "") : "";

/** Finds a game by its title or its page's address. */
export async function findGameId(typed: string) {
  const key = fold(typed);
  const id = pathIn(key).startsWith(pathOf("game")) ? pathIn(key).slice(pathOf("game").length) : "";
  const [game] = await selectGames()
    .select("id")
    .where((row) => row.or([row("title_key", "=", key), row("id", "=", id)]))
    .execute();
  return game?.id;
}

/** Returns the path of the game's page. */
export async function addNickname(actor: Actor, nickname: string, game: string) {
  const id = await findGameId(game);
  if (!id) throw fieldError("target", game.trim() ? "Bu adla bir oyun yok" : "Oyunun adını yazın");
  if (!nickname.trim()) throw fieldError("nicknames", "Takma adı yazın");
  await changeGame(actor, id, ({ nicknames }) => ({ nicknames: [...nicknames, nickname] }));
  return pathOf("game", id);
}
