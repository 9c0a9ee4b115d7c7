import type { Tables } from "~db/tables";
import type { Topic } from "~/lib/runtime/cache.server";
import type { Fields } from "./fields";

/** What the code that serves every kind of item has to know of one kind. */
export interface ItemType {
  /** It is stored in history and in the trash, so it never changes. */
  kind: Tables["trash"]["kind"];
  table: "games" | "categories" | "pages" | "ads" | "campaigns";
  idColumn: "id" | "slug";
  /** The field with the item's name, whose column has the same name. */
  nameField: "title" | "name";
  fields: Fields;
  /** Prefixes the item's id in history and in the trash, where a game and a page may have the same id. */
  idPrefix: string;
  /** What any change to the item invalidates. */
  invalidates(id: string): Topic[];
}

export interface NamedItem {
  id: string;
  name: string;
}

export const historyIdOf = ({ idPrefix }: ItemType, id: string) => idPrefix + id;
