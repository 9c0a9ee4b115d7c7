import { getLineup } from "~/features/ads/delivery.server";
import { onCoverHost, onGameHost } from "~/features/catalogue/catalogue.server";
import { coversOf, fileOfOwnPicture } from "~/features/games/covers.server";
import { gamesInOrder } from "~/features/games/games.server";
import type { Actor } from "~/features/history/history";
import { checkLink, type Finding } from "~/features/links/check.server";
import { FAULT_WORDS, type Mark } from "~/features/links/mark";
import { storeMarks } from "~/features/links/marks.server";
import { reach } from "~/features/settings/milestones.server";
import { isOwnPicture } from "~/lib/input/addresses";
import { slugOfFolded } from "~/lib/input/fold";
import { startJob, type Job } from "./runner.server";

const AT_A_TIME = 4;
/** A host that fails this many addresses, and serves none, is more likely refusing us than gone. */
const BLOCKED_HOST_FAILURES = 20;
const BLOCKED = "Sunucunuz internete çıkamıyor ya da karşı taraf onu engelliyor olabilir";

interface Link {
  what: string;
  role: Mark["role"];
  /** As it is stored, and as visitors get it. */
  address: string;
  shown: string;
}

async function listItems(): Promise<{ title: string; links: Link[] }[]> {
  const games = await gamesInOrder().select(["title", "title_key", "iframe_url", "cover_url"]).execute();
  const ads = new Set([...(await getLineup()).runs.values()].map(({ ad }) => ad));
  const picture = (what: string, address: string, shown = address): Link => ({
    what,
    role: "picture",
    address,
    shown,
  });
  return [
    ...[...ads].map(({ name, imageUrl }) => ({ title: name, links: [picture("reklamın resmi", imageUrl)] })),
    ...games.map(({ title, title_key, iframe_url, cover_url }) => {
      const embed: Link = { what: "oyun", role: "embed", address: iframe_url, shown: onGameHost(iframe_url) };
      const hasLocalCover = coversOf(slugOfFolded(title_key), cover_url).length > 1;
      return {
        title,
        links: hasLocalCover ? [embed] : [embed, picture("kapak", cover_url, onCoverHost(cover_url))],
      };
    }),
  ];
}

type Checked = Link & Finding & { host?: string };
const works = ({ fault, doubt }: Finding) => !fault && !doubt;
/** A page that refuses the frame has still been served. */
const isServed = (finding: Finding) => works(finding) || finding.fault === "noFraming";

/** What can be believed of the findings. The log says what can't. */
function believable(checked: Checked[], job: Job) {
  const byHost = new Map<string, Checked[]>();
  for (const link of checked)
    if (link.host) (byHost.get(link.host) ?? byHost.set(link.host, []).get(link.host))?.push(link);
  const silent = [...byHost].filter(([, links]) => !links.some(isServed));
  if (silent.length > 0 && silent.length === byHost.size) {
    job.warn(`Hiçbir adres çalışmadı. ${BLOCKED}; hiçbir şey işaretlenmedi.`);
    return [];
  }
  const blocked = silent.filter(([, links]) => links.length >= BLOCKED_HOST_FAILURES).map(([host]) => host);
  if (blocked.length > 0)
    job.warn(`${blocked.join(", ")} üzerindeki hiçbir adres çalışmadı. ${BLOCKED}; bunlar işaretlenmedi.`);
  return checked.filter(({ host = "", doubt }) => !doubt && !blocked.includes(host));
}

/** Marks only at its end, when it is known whether anything worked. It hides nothing. */
export async function startLinkCheck(actor: Actor, site: URL) {
  const checked = new Map<string, Checked>();

  async function check(link: Link, job: Job): Promise<Checked> {
    const { role, shown } = link;
    if (isOwnPicture(shown)) return { ...link, fault: fileOfOwnPicture(shown) ? undefined : "gone" };
    return { ...link, host: new URL(shown).host, ...(await checkLink(role, shown, site, job.cancelled)) };
  }

  async function checkOne({ title, links }: { title: string; links: Link[] }, job: Job) {
    const findings: Finding[] = [];
    for (const link of links) {
      const key = link.role + link.address;
      const found = checked.get(key) ?? (await check(link, job));
      if (job.cancelled.aborted) return "left";
      checked.set(key, found);
      findings.push(found);
      if (found.fault) job.say("error", `${title}: ${link.what} ${FAULT_WORDS[found.fault]}`);
      if (found.doubt) job.say("info", `${title}: ${link.what} ${found.doubt}`);
    }
    job.progress[
      findings.some(({ fault }) => fault) ? "failed" : findings.every(works) ? "succeeded" : "skipped"
    ]++;
  }

  const items = await listItems();
  await startJob({
    kind: "checkLinks",
    items,
    atATime: AT_A_TIME,
    opening: [`${items.length} oyun ve reklamın adresleri denetleniyor`],
    doOne: checkOne,
    async finish(job) {
      const findings = believable([...checked.values()], job);
      await storeMarks(
        actor,
        findings.map(({ role, address, fault }) => ({ role, address, fault })),
      );
      if (findings.length > 0 && !job.cancelled.aborted) await reach("linksChecked");
    },
  });
}
