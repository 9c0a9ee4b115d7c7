// The actions that the screens of games share.
import { clearBrokenReports } from "~/features/counts/broken-games.server";
import { allMatching, readGamesQuery } from "~/features/games/admin/table.server";
import { getCategory } from "~/features/games/categories/categories.server";
import type { GameFields } from "~/features/games/game";
import { changeGame, changeGames, type StoredGame } from "~/features/games/store.server";
import type { Actor } from "~/features/history/history";
import { isUnderWay } from "~/features/jobs/job";
import { jobShownTo } from "~/features/jobs/runner.server";
import { AppError } from "~/lib/http/errors";
import { MESSAGES } from "~/lib/http/messages";
import { pageNumber } from "~/lib/http/search-params";
import { isChecked, textOf, textsOf } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { once, panelAction, panelOf, type Submission } from "../shell/action.server";

type RowAction = (actor: Actor, ids: string[], form: FormData) => Promise<unknown>;

const flip =
  (name: "isFavorite" | "isHidden"): RowAction =>
  (actor, [id = ""], form) =>
    changeGame(actor, id, () => ({ [name]: isChecked(form, name) }));

/** Returns the notice, in which `done` says what happened to the games that changed. */
async function changeAll(
  actor: Actor,
  ids: string[],
  changesTo: (game: StoredGame) => unknown,
  done: string,
) {
  const { present, changed } = await changeGames(actor, ids, changesTo);
  const tallies = {
    [done]: changed,
    "zaten öyleydi": present - changed,
    "bu arada silinmiş": ids.length - present,
  };
  return Object.entries(tallies)
    .flatMap(([what, games]) => (games > 0 ? `${formatNumber(games)} oyun ${what}` : []))
    .join(", ");
}

const setAll =
  (changes: Partial<GameFields>, done: string): RowAction =>
  (actor, ids) =>
    changeAll(actor, ids, () => changes, done);

const categorize =
  (isAdded: boolean, done: string): RowAction =>
  async (actor, ids, form) => {
    if (!textOf(form, "category")) throw new AppError("invalid", "Önce bir kategori seçin");
    const { slug, name } = await getCategory(textOf(form, "category"));
    const changesTo = ({ categories }: StoredGame) => ({
      categories: categories.filter((other) => other !== slug).concat(isAdded ? slug : []),
    });
    return changeAll(actor, ids, changesTo, `"${name}" ${done}`);
  };

/** The tables' actions, by intent. Each returns a notice, except a switch, which shows its own change. */
const ROW_ACTIONS: Record<string, RowAction> = {
  isFavorite: flip("isFavorite"),
  isHidden: flip("isHidden"),
  hide: setAll({ isHidden: true }, "gizlendi"),
  show: setAll({ isHidden: false }, "yeniden gösteriliyor"),
  close: setAll({ isClosed: true }, "geçici olarak kapatıldı"),
  reopen: setAll({ isClosed: false }, "yeniden açıldı"),
  favor: setAll({ isFavorite: true }, "favorilere eklendi"),
  unfavor: setAll({ isFavorite: false }, "favorilerden çıkarıldı"),
  categorize: categorize(true, "kategorisine eklendi"),
  uncategorize: categorize(false, "kategorisinden çıkarıldı"),
  clearReports: (actor, [id = ""]) => clearBrokenReports(actor, id).then(() => "Bildirimler silindi"),
};

/** Handles the forms in the table of games, on the dashboard and on 'Oyunlar'. */
export async function changeTable(args: Submission) {
  const { form, actor, query, toScreen } = args;
  const { intent, all } = textsOf(form, ["intent", "all"]);
  const rowAction = Object.hasOwn(ROW_ACTIONS, intent) ? ROW_ACTIONS[intent] : undefined;
  if (!rowAction && intent !== "delete") throw new AppError("invalid", MESSAGES.badRequest);
  const ids = all
    ? (await allMatching(readGamesQuery(query), all)).map(({ id }) => id)
    : [...new Set(form.getAll("id").map(String))];
  if (ids.length === 0) throw new AppError("invalid", MESSAGES.nothingSelected);
  if (!rowAction) return panelOf(args, "games").toDialog("delete", all ? { all } : { id: ids });

  const notice = await rowAction(actor, ids, form);
  if (typeof notice === "string") return toScreen(notice);
  return isChecked(form, "inPlace") ? {} : toScreen();
}

/** The action of a list that is put in order. Without scripts it returns to the row that moved. */
export const movingAction = (move: (actor: Actor, id: string, place: number) => Promise<void>) =>
  panelAction(async ({ form, actor, screen, isWholePage, redirectTo }) => {
    const id = textOf(form, "id");
    await move(actor, id, pageNumber(textOf(form, "place")));
    return redirectTo(screen.url() + (isWholePage ? `#${encodeURIComponent(id)}` : ""));
  });

/** The action of a job's confirmation. */
export const startingAction = (start: (actor: Actor, site: URL) => Promise<void>) =>
  panelAction(async (args) => {
    await once(args.form, () => start(args.actor, new URL("/", args.url)));
    return panelOf(args, "").toDialog("job");
  });

export function jobUnderWay(actor: Actor) {
  const job = jobShownTo(actor);
  return job && isUnderWay(job) ? { ...job, log: [], at: Date.now() } : undefined;
}
