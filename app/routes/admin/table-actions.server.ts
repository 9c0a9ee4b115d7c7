import { toggleActive, toggleSplash } from "~/features/ads/ads.server";
import { clearBrokenReports } from "~/features/counts/broken-games.server";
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
    const count = await changeGames(actor, ids, () => changes);
    const unchanged = `${ids.length - count} oyun zaten öyleydi`;
    return [count > 0 && `${count} oyun ${done}`, count < ids.length && unchanged].filter(Boolean).join(", ");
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
