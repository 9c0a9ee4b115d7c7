import Sqlite from "better-sqlite3";
import { StoreClosed } from "~db/store";
import { storageFault, type StorageFault } from "~db/write";
import { isWithinLast } from "../input/days";
import { AppError } from "../http/errors";
import { log } from "./log.server";
import { MESSAGES } from "../http/messages";

const FAULT_MESSAGES: Record<StorageFault, string> = {
  locked: "Veritabanını başka bir program kilitlediği için kayıt yapılamadı. Biraz sonra tekrar deneyin.",
  full: "Sunucunun diski dolu olduğu için kayıt yapılamadı. Diskte yer açın.",
  broken: "Sunucunun diskine yazılamadı. Diskteki boş yeri ve klasör izinlerini denetleyin.",
};
const STORE_CLOSED = "Bu sırada bir yedek geri yüklendiği için işlem tamamlanamadı. Tekrar deneyin.";
const LOG_EVERY_MS = 60_000;

/** The database's latest failure to write. It is cleared when a test write succeeds. */
export let lastStorageFault: { message: string; at: number } | undefined;
export const clearStorageFault = () => (lastStorageFault = undefined);
const loggedAt = new Map<string, number>();

/** Every count fails during a fault, and a line for each would fill the disk further. */
export function logOnceAMinute(message: string, details: object) {
  if (isWithinLast(LOG_EVERY_MS, loggedAt.get(message) ?? -Infinity)) return;
  loggedAt.set(message, Date.now());
  log.error(details, message);
}

/** Like `reportError`, for work whose failure says nothing about the site's own database, such as a backup. */
export function reportNonDatabaseError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  if (error instanceof StoreClosed) return new AppError("unavailable", STORE_CLOSED, { retryAfterS: 1 });

  const fault = storageFault(error);
  if (!fault) {
    log.error({ err: error }, "unexpected error");
    return new AppError("unexpected", MESSAGES.unexpected);
  }
  logOnceAMinute("could not store", { fault, cause: String(error) });
  return new AppError("unavailable", FAULT_MESSAGES[fault], { retryAfterS: 5 });
}

/** Turns anything thrown into an error that may be shown, and logs what the operator has to know. */
export function reportError(error: unknown) {
  const reported = reportNonDatabaseError(error);
  if (error instanceof Sqlite.SqliteError && storageFault(error))
    lastStorageFault = { message: reported.message, at: Date.now() };
  return reported;
}
