import { listRunningAds } from "~/features/ads/delivery.server";
import { gamesInOrder } from "~/features/games/games.server";
import type { Finding } from "~/features/links/check.server";
import { FAULT_WORDS } from "~/features/links/mark";
import { readNote, storeNote } from "~/features/notes/notes.server";
import { reach } from "~/features/settings/milestones.server";
import { startJob, type Job } from "../runner.server";
import { findIllustrated, listIllustrated } from "./articles.server";
import { Audit, linksOfAd, linksOfGame, works, type Link } from "./audit.server";

const AT_A_TIME = 4;
/** Between two items of a check that nobody is waiting for. */
const GENTLE_PAUSE_MS = 300;

const LAST_CHECK = "linkCheck";

/** When the last whole check ended and what it warned of, and the site's address as its starter had it. */
export const getLastCheck = () => readNote<{ at: number; site: string; warning?: string }>(LAST_CHECK);

interface Item {
  title: string;
  /** An article is read only when its turn comes. */
  links(): Link[] | Promise<Link[]>;
}

async function listItems(): Promise<Item[]> {
  const games = await gamesInOrder().select(["title", "title_key", "iframe_url", "cover_url"]).execute();
  return [
    ...(await listRunningAds()).map((ad) => ({ title: ad.name, links: () => linksOfAd(ad) })),
    ...games.map((game) => ({ title: game.title, links: () => linksOfGame(game) })),
    ...(await listIllustrated()).map(({ title, place }) => ({
      title,
      links: async () =>
        (await findIllustrated(place))?.pictures.map((address): Link => ({
          what: "yazıdaki resim",
          role: "inArticle",
          address,
          place,
        })) ?? [],
    })),
  ];
}

/** Marks only at its end, when it is known whether anything worked. It hides nothing. */
export async function startLinkCheck(site: URL, { isGentle = false } = {}) {
  let audit: Audit | undefined;

  async function checkOne({ title, links }: Item, job: Job) {
    const findings: Finding[] = [];
    for (const link of await links()) {
      const found = await (audit ??= new Audit(site, job.cancelled)).check(link);
      if (job.cancelled.aborted) return "left";
      findings.push(found);
      if (found.fault) job.say("error", `${title}: ${link.what} ${FAULT_WORDS[found.fault]}`);
      if (found.doubt) job.say("info", `${title}: ${link.what} ${found.doubt}`);
    }
    job.progress[
      findings.some(({ fault }) => fault) ? "failed" : findings.every(works) ? "succeeded" : "skipped"
    ]++;
    if (isGentle) await job.pause(GENTLE_PAUSE_MS);
  }

  const items = await listItems();
  await startJob({
    kind: "checkLinks",
    items,
    atATime: isGentle ? 1 : AT_A_TIME,
    opening: [`${items.length} oyun, reklam ve yazının adresleri denetleniyor`],
    doOne: checkOne,
    async finish(job) {
      const { isTelling, warning } = (await audit?.finish()) ?? {};
      if (warning) job.warn(warning);
      // One that a restart has cut off is due again. One of the night's that someone has stopped is not.
      if (job.progress.done === job.progress.total || (isGentle && job.cancelled.aborted))
        await storeNote(LAST_CHECK, { at: Date.now(), site: site.href, warning: warning || undefined });
      if (isTelling && !job.cancelled.aborted) await reach("linksChecked");
    },
  });
}
