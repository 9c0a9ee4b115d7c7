// The keys of other services. None is shown again, or put in a log, history, draft or backup.
import { db } from "~db/connection";
import type { SECRET_SETTINGS } from "~db/snapshot";
import type { Writer } from "~db/write";
import { putNote, readNote } from "./notes.server";

type SecretName = (typeof SECRET_SETTINGS)[number];

/** A key is given out only for the address that it was stored for. */
export async function readSecret(name: SecretName, address: string, reader = db) {
  const stored = await readNote<{ secret: string; address: string }>(name, reader);
  return stored?.address === address ? stored.secret : undefined;
}

export const putSecret = (writer: Writer, name: SecretName, address: string, secret: string) =>
  putNote(writer, name, { secret, address });

/** Returns whether there was one. */
export async function removeSecret(writer: Writer, name: SecretName) {
  const wasThere = (await readNote(name, writer)) !== undefined;
  await putNote(writer, name);
  return wasThere;
}

/** What history may say of a key that changed. */
export const secretChange = (field: string, before?: string, after?: string) => ({
  from: { [field]: before ? "eski anahtar" : "" },
  to: before === after ? {} : { [field]: after ? "yeni anahtar" : "" },
});
