import { redirect, type ActionFunctionArgs } from "react-router";
import { findDraft } from "~/features/admins/drafts.server";
import { toggleActive, toggleSplash } from "~/features/ads/ads.server";
import { clearBrokenReports } from "~/features/counts/broken-games.server";
import { ALL_TICKED } from "~/features/games/admin/game-form";
import { allMatching, readGamesQuery } from "~/features/games/admin/table.server";
import { getCategory } from "~/features/games/categories/categories.server";
import type { Game } from "~/features/games/game";
import { changeGames } from "~/features/games/games.server";
import { changeSelection } from "~/features/games/many-games.server";
import type { GameFields } from "~/features/games/schema.server";
import type { Actor } from "~/features/history/history";
import { isUnderWay } from "~/features/jobs/job";
import { jobProgress } from "~/features/jobs/runner.server";
import { readForm } from "~/lib/http/body.server";
import { AppError } from "~/lib/http/errors";
import { isChecked, textOf } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { refusal } from "~/lib/http/refusal.server";
import { dashboardUrl } from "~/ui/panel/panel";
import { panelOf } from "./action.server";
import { alertFor } from "./table-screen";

type RowAction = (actor: Actor, ids: string[], form: FormData) => Promise<unknown>;

const flip =
  (name: "isFavorite" | "isHidden"): RowAction =>
  (actor, ids, form) =>
    changeGames(actor, ids, () => ({ [name]: isChecked(form, name) }));

const changeAll =
  (changesTo: (game: Game) => Partial<GameFields>, done: string): RowAction =>
  async (actor, ids) => {
    const { present, changed } = await changeSelection(actor, ids, changesTo);
    const tallies = {
      [done]: changed,
      "zaten öyleydi": present - changed,
      "bu arada silinmiş": ids.length - present,
    };
    return Object.entries(tallies)
      .flatMap(([what, games]) => (games > 0 ? `${formatNumber(games)} oyun ${what}` : []))
      .join(", ");
  };

const setAll = (changes: Partial<GameFields>, done: string) => changeAll(() => changes, done);

const categorize =
  (isAdded: boolean): RowAction =>
  async (actor, ids, form) => {
    if (!textOf(form, "category")) throw new AppError("invalid", "Önce bir kategori seçin");
    const { slug, name } = await getCategory(textOf(form, "category"));
    const changesTo = ({ categories }: Game) => ({
      categories: categories
        .filter((other) => other !== slug)
        .concat(isAdded ? slug : [])
        .sort(),
    });
    return changeAll(changesTo, `"${name}" ${isAdded ? "kategorisine eklendi" : "kategorisinden çıkarıldı"}`)(
      actor,
      ids,
      form,
    );
  };

/** What the tables' own forms can ask for. Each gives a notice, unless the change shows by itself as a switch does. */
const ROW_ACTIONS: Record<string, RowAction> = {
  isFavorite: flip("isFavorite"),
  isHidden: flip("isHidden"),
  isActive: (actor, [id = ""], form) => toggleActive(actor, id, isChecked(form, "isActive")),
  isSplash: (actor, [id = ""], form) => toggleSplash(actor, id, isChecked(form, "isSplash")),
  hide: setAll({ isHidden: true }, "gizlendi"),
  show: setAll({ isHidden: false }, "yeniden gösteriliyor"),
  favor: setAll({ isFavorite: true }, "favorilere eklendi"),
  unfavor: setAll({ isFavorite: false }, "favorilerden çıkarıldı"),
  categorize: categorize(true),
  uncategorize: categorize(false),
  clearReports: (actor, [id = ""]) => clearBrokenReports(actor, id).then(() => "Bildirimler temizlendi"),
};

/** The action of the dashboard and of 'Oyunlar'. */
export async function tableAction(args: ActionFunctionArgs) {
  const { actor, query, toDashboard } = panelOf(args);
  let alert = MESSAGES.unknown;
  try {
    const form = await readForm(args.request);
    const [intent, all] = [textOf(form, "intent"), textOf(form, "all")];
    const rowAction = Object.hasOwn(ROW_ACTIONS, intent) ? ROW_ACTIONS[intent] : undefined;
    if (!rowAction && intent !== "delete") throw new AppError("invalid", MESSAGES.badRequest);
    alert = alertFor(form);
    const ids = all
      ? (await allMatching(readGamesQuery(query), all)).map(({ id }) => id)
      : [...new Set(form.getAll("id").map(String))];
    if (ids.length === 0) throw new AppError("invalid", "Önce bir satır seçin");
    if (!rowAction) {
      const url = new URL(dashboardUrl(new URL(args.request.url), "games/delete", { all }), args.request.url);
      for (const id of all ? [] : ids) url.searchParams.append("id", id);
      return redirect(url.pathname + url.search, 303);
    }

    const notice = await rowAction(actor, ids, form);
    if (typeof notice === "string") return toDashboard(notice);
    return isChecked(form, "inPlace") ? { error: undefined } : toDashboard();
  } catch (error) {
    return refusal(error, alert);
  }
}

/** What both screens load of their table of games. */
export async function loadTableState(params: URLSearchParams) {
  const job = jobProgress();
  // The selection that was being sent when the session ended.
  const { id = "", all } = (await findDraft(params.get("draft")))?.values ?? {};
  return {
    ticked: all ? [ALL_TICKED] : String(id).split("\n"),
    job: job && isUnderWay(job) ? { ...job, log: [], at: Date.now() } : undefined,
  };
}
