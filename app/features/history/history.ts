/** Work of many changes that history shows as one entry. Like the other names here, these are stored. */
export type Task = "bulkAdd" | "describe" | "import" | "starters";

export type ItemKind = "game" | "ad" | "site" | "admin";

export type Action = "added" | "changed" | "deleted" | "linked" | "unlinked" | "rekeyed";

/** Who makes a change. The command is run by whoever has the server, and has no admin. */
export interface Actor {
  via: "panel" | "api" | "command";
  admin?: { id: string; username: string };
  task?: { id: string; name: Task };
}

export const COMMAND: Actor = { via: "command" };
