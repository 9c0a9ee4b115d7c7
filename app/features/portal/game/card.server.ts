// Chat apps show no picture under 300 px wide, and some no WEBP. So a game's link shows its cover on a wider JPEG.
import { LRUCache } from "lru-cache";
import { readFile } from "node:fs/promises";
import { coversOf, fileOfOwnPicture } from "~/features/games/covers.server";
import { getGame } from "~/features/games/games.server";
import type { drawCard } from "~/features/uploads/convert.server";
import { isOwnPicture } from "~/lib/addresses";
import { runApart } from "~/lib/apart.server";
import { ask, readStart } from "~/lib/ask.server";
import { MAX_IMAGE_BYTES, MB } from "~/lib/constants";
import { DAY_MS } from "~/lib/days";
import { slugify } from "~/lib/fold";
import { inTurn } from "~/lib/in-turn.server";

const TIME_LIMIT_MS = 5000;
const RETRY_AFTER_MS = 60_000;

const queue = inTurn(10, "başka resimler işleniyor");

async function draw(cover: string) {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const bytes = isOwnPicture(cover)
    ? await readFile(fileOfOwnPicture(cover) ?? "")
    : await readStart((await ask(cover, { Accept: "image/*" }, signal)).answer, MAX_IMAGE_BYTES);
  return runApart<typeof drawCard>("card", bytes, signal);
}

/** By the cover's address, and in memory only. One that failed is empty. */
const cards = new LRUCache<string, Buffer>({
  maxSize: 8 * MB,
  sizeCalculation: (card, cover) => card.length + cover.length,
  ttl: DAY_MS,
  ignoreFetchAbort: true,
  fetchMethod: (cover, _stale, { options }) =>
    queue(() =>
      draw(cover).catch(() => {
        options.ttl = RETRY_AFTER_MS;
        return Buffer.alloc(0);
      }),
    ),
});

/** Nothing, if its cover can't be had. */
export async function getCard(id: string) {
  const { title, coverUrl } = await getGame(id, { withHidden: false });
  const card = await cards.fetch(coversOf(slugify(title), coverUrl)[0] ?? coverUrl);
  return card?.length ? card : undefined;
}
