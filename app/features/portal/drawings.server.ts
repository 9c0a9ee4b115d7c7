// Pictures that are drawn from the operator's when they are first asked for: a game's card, and the site's icons.
import { LRUCache } from "lru-cache";
import { readFile } from "node:fs/promises";
import { coversOf, fileOfOwnPicture } from "~/features/games/covers.server";
import { getGame } from "~/features/games/games.server";
import { iconSourceOf, type IconSize } from "~/features/settings/brand.server";
import { THEME_COLOR } from "~/features/settings/site";
import { getSite } from "~/features/settings/site.server";
import type { drawCard, drawIcon } from "~/features/uploads/convert.server";
import { isOwnPicture } from "~/lib/input/addresses";
import { runApart } from "~/lib/runtime/apart.server";
import { ask, readStart } from "~/lib/http/ask.server";
import { MAX_IMAGE_BYTES, MB } from "~/lib/constants";
import { DAY_MS } from "~/lib/input/days";
import { slugify } from "~/lib/input/fold";
import { inTurn } from "~/lib/runtime/in-turn.server";
import { UPLOAD_MESSAGES } from "~/lib/input/pictures";

const TIME_LIMIT_MS = 5000;
const RETRY_AFTER_MS = 60_000;

const queue = inTurn(10, UPLOAD_MESSAGES.busyWith);

interface Order {
  source: string;
  draw(bytes: Buffer, signal: AbortSignal): Promise<Buffer>;
}

async function fulfil({ source, draw }: Order) {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const bytes = isOwnPicture(source)
    ? await readFile(fileOfOwnPicture(source) ?? "")
    : await readStart((await ask(source, { Accept: "image/*" }, signal)).answer, MAX_IMAGE_BYTES);
  return draw(bytes, signal);
}

/** In memory only. One that failed is empty. */
const drawings = new LRUCache<string, Buffer, Order>({
  maxSize: 8 * MB,
  sizeCalculation: (drawing, key) => drawing.length + key.length,
  ttl: DAY_MS,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { options, context }) =>
    queue(() =>
      fulfil(context).catch(() => {
        options.ttl = RETRY_AFTER_MS;
        return Buffer.alloc(0);
      }),
    ),
});

/** Nothing, if its source can't be had. */
async function getDrawing(name: string, order: Order) {
  const drawing = await drawings.fetch(`${name} ${order.source}`, { context: order });
  return drawing?.length ? new Uint8Array(drawing) : undefined;
}

/** Chat apps show no picture under 300 px wide, and some no WEBP. So a game's link shows its cover on a wider JPEG. */
export async function getCard(id: string) {
  const { title, coverUrl } = await getGame(id, { withHidden: false });
  return getDrawing("card", {
    source: coversOf(slugify(title), coverUrl)[0] ?? coverUrl,
    draw: (bytes, signal) => runApart<typeof drawCard>("card", bytes, signal),
  });
}

export async function getIcon(size: IconSize) {
  const site = await getSite();
  const source = iconSourceOf(site);
  if (!source) return undefined;
  // A logo needs a margin, which a square icon brings along.
  const shape = { size, ground: THEME_COLOR, margin: site.iconUrl ? 0 : Math.round(size / 12) };
  return getDrawing(`icon ${size}`, {
    source,
    draw: (bytes, signal) => runApart<typeof drawIcon>("icon", { bytes, ...shape }, signal),
  });
}
