import { maySee, screenUrl, type Role, type ScreenName } from "~/lib/http/screens";

/** Work of many changes that history shows as one entry. These names, the kinds and the actions are stored. */
export type Task = "bulkAdd" | "describe" | "import" | "copyPictures" | "starters";

export type ItemKind = "game" | "category" | "page" | "ad" | "campaign" | "address" | "site" | "admin";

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
  | "second step removed"
  | "recovery codes renewed";

/** Who makes a change. The command is run by whoever has the server, and has no admin. */
export interface Actor {
  via: "panel" | "api" | "command";
  admin?: { id: string; username: string; role: Role };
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
  address: "Eski adres",
  site: "Site",
  admin: "Hesap",
};

/** The screen on which each kind is managed. "site" is any setting, service or restore. */
const KIND_SCREENS: Record<ItemKind, ScreenName> = {
  game: "games",
  category: "categories",
  page: "pages",
  ad: "campaigns",
  campaign: "campaigns",
  address: "addresses",
  site: "site",
  admin: "accounts",
};

/** The kinds that history and the trash show to this actor: those whose screen their role may open. */
export const kindsShownTo = ({ admin }: Actor) =>
  (Object.keys(KIND_SCREENS) as ItemKind[]).filter(
    (kind) => !admin || maySee(admin.role, KIND_SCREENS[kind]),
  );

export const historyUrl = (item: string) => screenUrl("history", { item });
