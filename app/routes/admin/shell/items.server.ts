// What the dialogs that add and delete items have in common.
import { KIND_LABELS, type Actor } from "~/features/history/history";
import { asTyped, inputOf } from "~/features/items/form";
import type { ItemType } from "~/features/items/item";
import { exists } from "~/features/items/items.server";
import { deleteItems } from "~/features/trash/trash.server";
import { SCREENS } from "~/lib/http/screens";
import { formatNumber } from "~/lib/input/format";
import type { Notice } from "~/ui/panel/Shell";
import { once } from "./action.server";
import type { Sent } from "./edit.server";
import { deletedSince } from "./notices.server";

interface Operations {
  create(actor: Actor, input: unknown): Promise<{ _id: string }>;
  change(actor: Actor, id: string, inputFor: (stored: object) => unknown): Promise<unknown>;
  /** What the operator should know once the item is saved, if anything. */
  warn?(): Promise<string>;
}

/** Saves an item's dialog. It changes the item of the route's parameter, or adds one if the route has none. */
export async function saveItem(
  { params, actor, form, values, changesTo, screen, toScreen }: Sent<object>,
  type: ItemType,
  { create, change, warn }: Operations,
  addedText = `${KIND_LABELS[type.kind]} eklendi`,
) {
  const { kind, fields, idColumn } = type;
  const id = params[idColumn];
  async function saved(text: string, savedId: string) {
    const warning = await warn?.();
    const isShareable = kind === "game" || kind === "page";
    return toScreen({
      ...(warning ? { text: `${text}. ${warning}`, tone: "warning" } : { text }),
      ...(isShareable && { link: { to: screen.dialogUrl(`share/${savedId}`), label: "Aç ya da paylaş" } }),
    });
  }
  if (id) {
    await change(actor, id, (stored) => inputOf(fields, changesTo(asTyped(fields, stored))));
    return saved(`${KIND_LABELS[kind]} güncellendi`, id);
  }
  const { _id } = await once(form, () => create(actor, inputOf(fields, values)));
  // A form that is sent again adds nothing, and what it added the first time may have been deleted since.
  return (await exists(type, _id)) ? saved(addedText, _id) : toScreen(deletedSince(kind));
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
