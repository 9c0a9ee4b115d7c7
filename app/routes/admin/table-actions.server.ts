import { toggleActive, toggleSplash } from "~/features/ads/ads.server";
import { clearBrokenReports } from "~/features/counts/broken-games.server";
import { changeGames, updateGame } from "~/features/games/games.server";
import type { Actor } from "~/features/history/history";
import { isChecked, textOf } from "~/lib/form";
import { idsOf, type TableIntent } from "./table-actions";

const SELECTION_CHANGES = {
  hide: { changes: { isHidden: true }, done: "gizlendi" },
  show: { changes: { isHidden: false }, done: "yeniden gösteriliyor" },
  favor: { changes: { isFavorite: true }, done: "favorilere eklendi" },
  unfavor: { changes: { isFavorite: false }, done: "favorilerden çıkarıldı" },
};

/** Returns a notice, unless the change shows by itself, as a switch does. */
export async function changeRows(actor: Actor, intent: Exclude<TableIntent, "delete">, form: FormData) {
  const id = textOf(form, "id");
  switch (intent) {
    case "isFavorite":
    case "isHidden":
      await updateGame(actor, id, { [intent]: isChecked(form, intent) });
      return undefined;
    case "isActive":
      await toggleActive(actor, id, isChecked(form, intent));
      return undefined;
    case "isSplash":
      await toggleSplash(actor, id, isChecked(form, intent));
      return undefined;
    case "clearReports":
      await clearBrokenReports(actor, id);
      return "Bildirimler temizlendi";
    default: {
      const ids = idsOf(form);
      await changeGames(actor, ids, () => SELECTION_CHANGES[intent].changes);
      return `${ids.length} oyun ${SELECTION_CHANGES[intent].done}`;
    }
  }
}
