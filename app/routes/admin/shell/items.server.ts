// What the dialogs that add and delete items have in common.
import { KIND_LABELS, type Actor } from "~/features/history/history";
import type { ItemType } from "~/features/items/item";
import { exists, findItems } from "~/features/items/items.server";
import { deleteItems } from "~/features/trash/trash.server";
import { SCREENS } from "~/lib/http/screens";
import { formatNumber } from "~/lib/input/format";
import type { Notice } from "~/ui/panel/Shell";
import { panelOf, type Args } from "./action.server";
import { deletedSince } from "./notices.server";

/** A form that is sent again adds nothing, and what it added the first time may have been deleted since. */
export const additionNotice = async (type: ItemType, id: string, text: string) =>
  (await exists(type, id)) ? text : deletedSince(type.kind);

/** For the loader of a deletion's dialog. Back, after deleting, leads to it again. */
export async function loadItemToDelete(args: Args, type: ItemType, id: string) {
  const [item] = await findItems(type, [id]);
  if (!item) throw panelOf(args).toScreen();
  return item;
}

/** Deletes the items, and returns what the next screen says, with the 'Geri al' that leads back to `returnTo`. */
export async function deleteWithNotice(
  actor: Actor,
  type: ItemType,
  ids: string[],
  returnTo: string,
): Promise<Notice> {
  const { count, deletion } = await deleteItems(actor, type, ids);
  const what = KIND_LABELS[type.kind];
  if (count === 0) return { text: `${what} zaten silinmişti`, tone: "warning" };
  return {
    text: `${ids.length > 1 ? `${formatNumber(count)} ${what.toLowerCase()}` : what} silindi`,
    undo: { action: SCREENS.trash.path, fields: { deletion, returnTo } },
  };
}
