import { screenUrl } from "~/lib/http/screens";

/** Work of many changes that history shows as one entry. These names, the kinds and the actions are stored. */
export type Task = "bulkAdd" | "describe" | "import" | "copyPictures" | "starters";

export type ItemKind = "game" | "category" | "page" | "ad" | "campaign" | "site" | "admin";

export type Action =
  | "added"
  | "changed"
  | "deleted"
  | "recovered"
  | "purged"
  | "restored"
  | "link created"
  | "link revoked"
  | "password changed"
  | "signed in"
  | "second step added"
  | "second step removed";

/** Who makes a change. The command is run by whoever has the server, and has no admin. */
export interface Actor {
  via: "panel" | "api" | "command";
  admin?: { id: string; username: string; role: "owner" | "editor" };
  task?: { id: string; name: Task };
}

export const COMMAND: Actor = { via: "command" };

/** A new item's fields have no `from`. */
export interface ChangedField {
  name: string;
  from?: unknown;
  to: unknown;
}

export const KIND_LABELS: Record<ItemKind, string> = {
  game: "Oyun",
  category: "Kategori",
  page: "Yazı",
  ad: "Reklam",
  campaign: "Kampanya",
  site: "Site",
  admin: "Hesap",
};

export const historyUrl = (item: string) => screenUrl("history", { item });
