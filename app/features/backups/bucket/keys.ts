// A backup's key says what it holds, so that one listing of the bucket names every backup.
import { dayOf, isDay, startOfDay } from "~/lib/input/days";
import type { Contents } from "../backup";

/** Everything that Makara puts in a bucket is under this. */
export const PREFIX = "makara/";

const KEY =
  /^makara\/([\w-]+)\/(\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z)-(\d+)-games-(\d+)-pages-(\d+)-ads-[\da-f]{12}\.tar\.gz$/;
/** As earlier releases wrote it. */
const DAILY_KEY = /^makara\/([\w-]+)\/daily-(\d{4}-\d\d-\d\d)\.tar\.gz$/;

/** It ends in the start of the file's checksum, so no key is ever written with other contents. */
export function keyOf(folder: string, { at, counts }: Required<Contents>, sha256: string) {
  const time = new Date(at).toISOString().replaceAll(":", "-");
  const numbers = `${counts.games}-games-${counts.pages}-pages-${counts.ads}-ads`;
  return `${PREFIX}${folder}/${time}-${numbers}-${sha256.slice(0, 12)}.tar.gz`;
}

interface ParsedKey extends Contents {
  folder: string;
  day: string;
  isDayOnly?: boolean;
}

/** Undefined for any other key, which is somebody else's. */
export function parseKey(key: string): ParsedKey | undefined {
  const [, dailyFolder, day = ""] = DAILY_KEY.exec(key) ?? [];
  if (dailyFolder && isDay(day)) return { folder: dailyFolder, day, at: startOfDay(day), isDayOnly: true };

  const [, folder, time = "", games, pages, ads] = KEY.exec(key) ?? [];
  const at = Date.parse(time.replace(/T(\d\d)-(\d\d)-/, "T$1:$2:"));
  if (!folder || Number.isNaN(at)) return undefined;
  const counts = { games: Number(games), pages: Number(pages), ads: Number(ads) };
  return { folder, day: dayOf(at), at, counts };
}
