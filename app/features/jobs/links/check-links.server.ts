import * as z from "zod";
import { listRunningAds } from "~/features/ads/delivery.server";
import { gamesInOrder } from "~/features/games/games.server";
import type { Finding } from "~/features/links/check.server";
import { FAULT_WORDS } from "~/features/links/mark";
import { reach } from "~/features/settings/milestones.server";
import { serverState } from "~/features/state/state.server";
import { startJob, type Job } from "../runner.server";
import { findArticleWithPictures, listArticlesWithPictures } from "./articles.server";
import { Audit, linksOfAd, linksOfGame, works, type Link } from "./audit.server";

const AT_A_TIME = 4;
/** Between two items of a check that nobody is waiting for. */
const GENTLE_PAUSE_MS = 300;

/** When the last whole check ended, what it warned of, and the address at which the site was open when it started. */
const lastCheck = serverState(
  "linkCheck",
  z.object({ at: z.number(), site: z.string(), warning: z.string().optional() }),
);

export const getLastCheck = () => lastCheck.get();

interface Item {
  /** Every role sees it while the item is being checked, so an ad's name is in `adName` instead. */
  title: string;
  adName?: string;
  /** An article is read only when its turn comes. */
  links(): Link[] | Promise<Link[]>;
}

async function listItems(): Promise<Item[]> {
  const games = await gamesInOrder().select(["title", "title_key", "iframe_url", "cover_url"]).execute();
  return [
    ...(await listRunningAds()).map((ad) => ({
      title: "Reklamlar",
      adName: ad.name,
      links: () => linksOfAd(ad),
    })),
    ...games.map((game) => ({ title: game.title, links: () => linksOfGame(game) })),
    ...(await listArticlesWithPictures()).map(({ title, place }) => ({
      title,
      async links() {
        const pictures = (await findArticleWithPictures(place))?.pictures ?? [];
        return pictures.map((address): Link => ({
          what: "yazıdaki resim",
          role: "inArticle",
          address,
          place,
        }));
      },
    })),
  ];
}

/** Stores its marks only at the end, when it is known whether any address worked. It hides no game. */
export async function startLinkCheck(site: URL, { isGentle = false } = {}) {
  let audit: Audit | undefined;

  async function checkOne({ title, adName, links }: Item, job: Job) {
    const isAd = adName !== undefined;
    const name = adName ?? title;
    const findings: Finding[] = [];
    for (const link of await links()) {
      const found = await (audit ??= new Audit(site, job.cancelled)).check(link);
      if (job.cancelled.aborted) return "left";
      findings.push(found);
      if (found.fault) job.log("error", `${name}: ${link.what} ${FAULT_WORDS[found.fault]}`, isAd);
      if (found.doubt) job.log("info", `${name}: ${link.what} ${found.doubt}`, isAd);
    }
    const outcome = findings.some(({ fault }) => fault)
      ? "failed"
      : findings.every(works)
        ? "succeeded"
        : "skipped";
    job.progress[outcome]++;
    if (isAd && job.progress.ads) job.progress.ads[outcome]++;
    if (isGentle) await job.pause(GENTLE_PAUSE_MS);
  }

  const items = await listItems();
  await startJob({
    kind: "checkLinks",
    items,
    adCount: items.filter(({ adName }) => adName !== undefined).length,
    atATime: isGentle ? 1 : AT_A_TIME,
    opening: ["Adresler denetleniyor"],
    doOne: checkOne,
    async finish(job) {
      const { isConclusive, warning } = (await audit?.finish()) ?? {};
      if (warning) job.warn(warning);
      // A check that a restart has cut off is due again. A nightly one that someone has stopped is not.
      if (job.progress.done === job.progress.total || (isGentle && job.cancelled.aborted))
        await lastCheck.set({ at: Date.now(), site: site.href, warning: warning || undefined });
      if (isConclusive && !job.cancelled.aborted) await reach("linksChecked");
    },
  });
}
