import { toggleActive, toggleSplash } from "~/features/ads/ads.server";
import { clearBrokenReports } from "~/features/counts/broken-games.server";
import { titlesOf } from "~/features/games/admin/table.server";
import { changeGames } from "~/features/games/games.server";
import type { GameFields } from "~/features/games/schema.server";
import type { Actor } from "~/features/history/history";
import { isChecked } from "~/lib/form";

type RowAction = (actor: Actor, ids: string[], form: FormData) => Promise<unknown>;

const flip =
  (name: "isFavorite" | "isHidden"): RowAction =>
  (actor, ids, form) =>
    changeGames(actor, ids, () => ({ [name]: isChecked(form, name) }));

const setAll =
  (changes: Partial<GameFields>, done: string): RowAction =>
  async (actor, ids) => {
    const present = (await titlesOf(ids)).map(({ id }) => id);
    const count = await changeGames(actor, present, () => changes);
    const tallies = {
      [done]: count,
      "zaten öyleydi": present.length - count,
      "bu arada silinmiş": ids.length - present.length,
    };
    return Object.entries(tallies)
      .flatMap(([what, games]) => (games > 0 ? `${games} oyun ${what}` : []))
      .join(", ");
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
  clearReports: (actor, [id = ""]) => clearBrokenReports(actor, id).then(() => "Bildirimler temizlendi"),
};

export const findRowAction = (intent: string) =>
  Object.hasOwn(ROW_ACTIONS, intent) ? ROW_ACTIONS[intent] : undefined;
