import { isOneOf } from "~db/tables";
import type { Writer } from "~db/write";
import { findHolders, takenAddressError } from "~/features/redirects/old-addresses.server";
import { AppError, fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { listCategories } from "./categories/categories.server";
import type { GameFields } from "./game";
import { selectGames } from "./games.server";
import { GAME_MESSAGES } from "./messages";

/** Some fields of a game, and its id and title once they are stored. */
export interface Edit {
  id: string;
  name: string;
  fields: Partial<GameFields>;
}

/** Called with each conflict. If it doesn't throw, the title, category or address in question is left out. */
type OnConflict = (error: AppError, edit: Edit) => void;

export const refuse: OnConflict = (error) => {
  throw error;
};

/** Checks edits against the stored games and against each other, and returns what can be stored of them. */
export async function settleConflicts(writer: Writer, edits: Edit[], onConflict: OnConflict) {
  const keys = edits.flatMap(({ fields: { title } }) => (title ? fold(title) : []));
  const sameTitles = await selectGames(writer)
    .select(["id", "title_key"])
    .where(isOneOf("title_key", keys))
    .execute();
  const titleHolders = new Map(sameTitles.map(({ id, title_key }) => [title_key, id]));
  const slugs = new Set((await listCategories(writer)).map(({ slug }) => slug));
  const addressHolders = await findHolders(
    edits.flatMap(({ fields }) => fields.oldAddresses ?? []),
    writer,
  );

  return edits.map((edit) => {
    const { id, name } = edit;
    const fields = { ...edit.fields };
    if (fields.title) {
      const key = fold(fields.title);
      if ((titleHolders.get(key) ?? id) === id) titleHolders.set(key, id);
      else {
        onConflict(fieldError("title", GAME_MESSAGES.titleTaken, "conflict"), edit);
        delete fields.title;
      }
    }
    fields.categories &&= fields.categories.filter((slug) => {
      if (slugs.has(slug)) return true;
      onConflict(fieldError("categories", `Kategori bulunamadı: ${slug}`), edit);
      return false;
    });
    fields.oldAddresses &&= fields.oldAddresses.filter((address) => {
      const error = takenAddressError(address, addressHolders.get(fold(address)), { kind: "game", id });
      if (error) onConflict(error, edit);
      else addressHolders.set(fold(address), { kind: "game", id, name });
      return !error;
    });
    return { id, name, fields };
  });
}
