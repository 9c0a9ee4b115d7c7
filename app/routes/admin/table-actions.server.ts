import { toggleActive, toggleSplash } from "~/features/ads/ads.server";
import { clearBrokenReports } from "~/features/counts/broken-games.server";
import { updateGame, updateGames } from "~/features/games/games.server";
import { isChecked, textOf } from "~/lib/form";
import { idsOf, type TableIntent } from "./table-actions";

const SELECTION_CHANGES = {
  hide: { changes: { isHidden: true }, done: "gizlendi" },
  show: { changes: { isHidden: false }, done: "yeniden gösteriliyor" },
  favor: { changes: { isFavorite: true }, done: "favorilere eklendi" },
  unfavor: { changes: { isFavorite: false }, done: "favorilerden çıkarıldı" },
};

/** Returns a notice, unless the change shows by itself, as a switch does. */
export async function changeRows(intent: Exclude<TableIntent, "delete">, form: FormData) {
  const id = textOf(form, "id");
  switch (intent) {
    case "isFavorite":
    case "isHidden":
      await updateGame(id, { [intent]: isChecked(form, intent) });
      return undefined;
    case "isActive":
      await toggleActive(id, isChecked(form, intent));
      return undefined;
    case "isSplash":
      await toggleSplash(id, isChecked(form, intent));
      return undefined;
    case "clearReports":
      await clearBrokenReports(id);
      return "Bildirimler temizlendi";
    default: {
      const ids = idsOf(form);
      await updateGames(ids, SELECTION_CHANGES[intent].changes);
      return `${ids.length} oyun ${SELECTION_CHANGES[intent].done}`;
    }
  }
}
