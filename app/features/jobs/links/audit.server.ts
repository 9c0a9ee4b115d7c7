// One run of the link check. It fetches each address once, and at its end decides which findings can be trusted.
import { LRUCache } from "lru-cache";
import { kept } from "~db/store";
import { toLines } from "~db/tables";
import type { Ad } from "~/features/ads/ad";
import { onCoverHost, onGameHost } from "~/features/catalogue/catalogue.server";
import { symbolInAddress } from "~/features/catalogue/hosts";
import { coversOf, fileOfOwnPicture } from "~/features/games/covers.server";
import { selectGames } from "~/features/games/games.server";
import { checkLink, type Finding } from "~/features/links/check.server";
import type { Mark } from "~/features/links/mark";
import { storeMarks } from "~/features/links/marks.server";
import { isOwnPicture } from "~/lib/input/addresses";
import { HOUR_MS } from "~/lib/input/days";
import { slugOfFolded } from "~/lib/input/fold";

/** A host that refuses this many connections, and answers none, is more likely refusing us than gone. */
const BLOCKED_HOST_FAILURES = 20;
const BLOCKED = "Sunucunuz internete çıkamıyor ya da karşı taraf onu engelliyor olabilir";
const ALL_PRIVATE =
  "Adresler denetlenmedi, çünkü özel bir ağa gidiyorlar; sunucu böyle adreslere istek göndermez.";
/** How many of a provider's games are fetched, at most, to learn whether it redirects the ones that it knows. */
const SAMPLED_GAMES = 10;

export interface Link {
  what: string;
  role: Mark["role"];
  /** As it is stored, and as visitors get it where that differs. */
  address: string;
  shown?: string;
  place?: string;
  isOfAd?: boolean;
}

type GameRow = Record<"title_key" | "iframe_url" | "cover_url", string>;

export const hasLocalCover = ({ title_key, cover_url }: Omit<GameRow, "iframe_url">) =>
  coversOf(slugOfFolded(title_key), cover_url).length > 1;

export function linksOfGame(game: GameRow): Link[] {
  const { iframe_url, cover_url } = game;
  const embed: Link = { what: "oyun", role: "embed", address: iframe_url, shown: onGameHost(iframe_url) };
  return hasLocalCover(game)
    ? [embed]
    : [embed, { what: "kapak", role: "picture", address: cover_url, shown: onCoverHost(cover_url) }];
}

export const linksOfAd = ({ imageUrl, href }: Ad): Link[] => [
  { what: "reklamın resmi", role: "picture", address: imageUrl, isOfAd: true },
  { what: "reklamın hedefi", role: "target", address: href, isOfAd: true },
];

export const works = ({ fault, doubt }: Finding) => !fault && !doubt;

/** Whether a provider redirects the games that it knows, by the start of its addresses. Small checks come often, and share it. */
const redirecting = kept(() => new LRUCache<string, Promise<boolean>>({ max: 20, ttl: HOUR_MS }));

export class Audit {
  private readonly checked = new Map<string, Link & Finding & { host?: string; places: Set<string> }>();

  constructor(
    private readonly site: URL,
    private readonly cancelled = new AbortController().signal,
  ) {}

  async check(link: Link): Promise<Finding> {
    const key = link.role + link.address;
    const found = this.checked.get(key) ?? { ...link, ...(await this.checkOnce(link)), places: new Set() };
    if (link.place) (this.checked.get(key) ?? found).places.add(link.place);
    if (!this.cancelled.aborted && !this.checked.has(key)) this.checked.set(key, found);
    return found;
  }

  private async checkOnce({ role, address, shown = address }: Link) {
    if (isOwnPicture(shown)) return { fault: fileOfOwnPicture(shown) ? undefined : ("gone" as const) };
    const url = new URL(shown, this.site);
    const found = await checkLink(role, url.href, this.site, this.cancelled);
    // The provider answers a game that it doesn't have with an ordinary page.
    const isSuspect = role === "embed" && works(found) && !found.isRedirected && symbolInAddress(address);
    const isUnknown = isSuspect && (await this.redirectsOthers(address.replace(/\?.*/, "?")));
    return { host: url.host, ...found, ...(isUnknown && { fault: "gone" as const }) };
  }

  /** Whether any of the most played games whose addresses begin so is redirected. */
  private redirectsOthers(start: string) {
    const sample = async () => {
      const games = selectGames()
        .select("iframe_url")
        .where((game) => game(game.fn("instr", ["iframe_url", game.val(start)]), "=", 1));
      for (const { iframe_url } of await games.orderBy("plays", "desc").limit(SAMPLED_GAMES).execute()) {
        const found = await checkLink("embed", onGameHost(iframe_url), this.site, this.cancelled);
        if (this.cancelled.aborted) break;
        if (found.isRedirected && works(found)) return true;
      }
      if (this.cancelled.aborted) redirecting().delete(start);
      return false;
    };
    if (!redirecting().has(start)) redirecting().set(start, sample());
    return redirecting().get(start);
  }

  /** Stores the marks. Returns whether the check was conclusive, and a warning if the cause may be our own server. */
  async finish({ trustsOwnNetwork = false } = {}) {
    const all = [...this.checked.values()];
    const tried = all.filter(({ isPrivate }) => !isPrivate);
    const hosts = [...new Set(tried.flatMap(({ host }) => host ?? []))].map((host) => ({
      host,
      links: tried.filter((link) => link.host === host),
    }));
    // A host's response is trusted. If a host only stays silent or refuses us, the cause may be our own server.
    const silent = hosts.filter(
      ({ links }) => !trustsOwnNetwork && links.every(({ hasResponded, doubt }) => !hasResponded || doubt),
    );
    const isCutOff =
      silent.length === hosts.length &&
      (hosts.length > 1 || silent.some(({ links }) => links.length >= BLOCKED_HOST_FAILURES));
    const blocked = silent
      .filter(({ links }) => isCutOff || links.length >= BLOCKED_HOST_FAILURES)
      .map(({ host }) => host);
    const marks = all.map(({ role, address, places, host = "", fault, doubt }) => ({
      role,
      address,
      place: toLines([...places]),
      fault: doubt || blocked.includes(host) ? ("doubt" as const) : fault,
    }));
    await storeMarks(marks);
    // Every role sees the warning, and a host that only ads use may name an advertiser.
    const names = blocked.map((host) =>
      tried.some((link) => link.host === host && !link.isOfAd) ? host : "Bir reklam sunucusu",
    );
    if (hosts.length === 0 && tried.length < all.length) return { isConclusive: false, warning: ALL_PRIVATE };
    return {
      isConclusive: silent.length < hosts.length || hosts.length === 0,
      warning: isCutOff
        ? `Hiçbir adres çalışmadı. ${BLOCKED}; hiçbir şey işaretlenmedi.`
        : blocked.length > 0 &&
          `${[...new Set(names)].join(", ")} üzerindeki hiçbir adres çalışmadı. ${BLOCKED}; bunlar işaretlenmedi.`,
    };
  }
}
