// Pictures that are drawn from the operator's when they are first asked for: shared links' cards, and the site's icons.
import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { readFile, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { kept } from "~db/store";
import { picturesOf } from "~/features/articles/markdown";
import { namesIn, unlessMissing } from "~/features/backups/files.server";
import { coversOf, fileOfOwnPicture } from "~/features/games/covers.server";
import { getGame } from "~/features/games/games.server";
import { notFound } from "~/features/items/items.server";
import { isShown } from "~/features/items/publishing";
import { PAGE } from "~/features/pages/page";
import { getPage } from "~/features/pages/pages.server";
import { iconSourceOf, SITE_CARD, type IconSize } from "~/features/settings/brand.server";
import { getSite } from "~/features/settings/site.server";
import { isOwnPicture } from "~/lib/input/addresses";
import { runInChildProcess } from "~/lib/runtime/child-process.server";
import { fetchRemote } from "~/lib/http/fetch.server";
import { THEME_COLOR } from "~/lib/constants";
import { DAY_MS } from "~/lib/input/days";
import { slugify } from "~/lib/input/fold";
import { spareBytesIn, writeDurably } from "~/lib/runtime/disk.server";
import { reportError } from "~/lib/runtime/faults.server";
import { settings } from "~/lib/runtime/settings.server";
import { createQueue } from "~/lib/runtime/queue.server";
import { UPLOAD_MESSAGES } from "~/lib/input/pictures";

/** For fetching and drawing together, while a chat app or a browser waits. */
const TIME_LIMIT_MS = 5000;
const RETRY_AFTER_MS = 60_000;

const queue = createQueue(10, UPLOAD_MESSAGES.busyWith);

/** An older drawing is made again, in case the picture behind its address has changed. */
const KEPT_MS = 180 * DAY_MS;

/** Backups leave this folder out, since whatever is missing from it is drawn again. */
const folder = () => join(dirname(settings.DATABASE_PATH), "drawings");

type Draw = (bytes: Buffer, signal: AbortSignal) => Promise<Buffer>;

async function drawAndKeep(path: string, source: string, draw: Draw) {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const bytes = isOwnPicture(source)
    ? await readFile(fileOfOwnPicture(source) ?? "")
    : (await fetchRemote(source, { headers: { Accept: "image/*" }, signal })).body;
  const drawing = await draw(bytes, signal);
  // On a nearly full disk it is served without being kept.
  if ((await spareBytesIn(dirname(folder()))) > 0) await writeDurably(path, drawing).catch(reportError);
  return drawing;
}

/** Concurrent requests share one drawing. A failure is cached as an empty buffer, so that it isn't retried at once. */
const recent = kept(
  () =>
    new LRUCache<string, Buffer, { source: string; draw: Draw }>({
      max: 20,
      ttl: RETRY_AFTER_MS,
      ignoreFetchAbort: true,
      fetchMethod: (path, _stale, { context: { source, draw } }) =>
        queue(() => drawAndKeep(path, source, draw).catch(() => Buffer.alloc(0))),
    }),
);

/** Returns nothing if the source can't be read or drawn. */
async function getDrawing(name: string, source: string, draw: Draw) {
  // The operator can put another file under the same name in the folder of covers.
  const file = source.startsWith("/images/") && fileOfOwnPicture(source);
  const version = file ? (await stat(file)).mtimeMs : 0;
  // Named by its source, so another cover or logo gives another file.
  const path = join(folder(), hash("sha1", [name, source, version].join()));
  const drawing = await readFile(path).catch(() => recent().fetch(path, { context: { source, draw } }));
  return drawing?.length ? new Uint8Array(drawing) : undefined;
}

export async function purgeOldDrawings() {
  for (const name of await namesIn(folder())) {
    const path = join(folder(), name);
    const stats = await stat(path).catch(unlessMissing);
    if (stats && Date.now() - stats.mtimeMs > KEPT_MS) await rm(path);
  }
}

const CARD = { width: 1200, height: 630 };
const CARD_MARGIN = 150;
/** A cover is too small to gain from the full size. */
const COVER_CARD = { width: 600, height: 315 };

/** Chat apps show no picture under 300 px wide, and some no WEBP. So a link shows its picture on a wide JPEG. */
const getCard = (source: string, size: typeof CARD) =>
  getDrawing(`card ${size.width}`, source, (bytes, signal) =>
    runInChildProcess("card", { bytes, ...size }, signal),
  );

export async function getGameCard(id: string) {
  const { title, coverUrl } = await getGame(id, { withHidden: false });
  return getCard(coversOf(slugify(title), coverUrl)[0] ?? coverUrl, COVER_CARD);
}

export async function getPageCard(id: string) {
  const page = await getPage(id);
  if (!isShown(page)) throw notFound(PAGE);
  const [picture] = picturesOf(page.article);
  return picture ? getCard(picture, CARD) : undefined;
}

export async function getIcon(size: IconSize) {
  const site = await getSite();
  const source = iconSourceOf(site);
  if (!source) return undefined;
  // A logo needs a margin, while a square icon has its own.
  const square = { width: size, height: size, margin: site.iconUrl ? 0 : Math.round(size / 12) };
  const shape = { ...(size === SITE_CARD ? { ...CARD, margin: CARD_MARGIN } : square), ground: THEME_COLOR };
  return getDrawing(JSON.stringify(shape), source, (bytes, signal) =>
    runInChildProcess("icon", { bytes, ...shape }, signal),
  );
}
