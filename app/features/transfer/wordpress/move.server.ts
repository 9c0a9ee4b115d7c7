// What the plans of all the posts of one file share: who has which address, and which pictures are known.
import { db } from "~db/store";
import type { Tables } from "~db/tables";
import { fileOfOwnPicture } from "~/features/games/covers.server";
import { isScheduled, type Publishable } from "~/features/items/publishing";
import { findHolders, type NamedTarget } from "~/features/redirects/old-addresses.server";
import { canBeCopied, pictureKeyOf } from "~/features/redirects/old-pictures.server";
import { usableAsOld } from "~/features/redirects/spelling.server";
import { getSite } from "~/features/settings/site.server";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { groupBy } from "~/lib/group-by";
import { fold } from "~/lib/input/fold";
import { formatInstant, truncate } from "~/lib/input/format";
import { planCategories } from "../plan-categories.server";
import { NO_CATEGORY } from "../row.server";
import type { OldPicture } from "../steps.server";
import { findDeadLinks } from "./links.server";
import { sentence } from "./losses.server";
import { loadMemory, type Remembered } from "./memory.server";
import type { Post, PostReport, PostText, SearchTexts, Term, WordPressFile } from "./post";
import { SITE_NAME } from "./read-post.server";

export type Move = Awaited<ReturnType<typeof startMove>>;
type Texts = Partial<SearchTexts & Record<"article" | "description", string>>;
type Kind = Tables["old_pictures"]["kind"];

/** With `update`, a post's texts replace those that a known game or page has. Otherwise they only fill gaps. */
export async function startMove(file: WordPressFile, terms: Term[], update: boolean) {
  const { posts } = file;
  const { name: siteName } = await getSite();
  const spellings = new Map([...posts, ...terms].map((thing) => [thing, usableAsOld(thing.addresses)]));
  const spelledOf = (thing: Post | Term) => spellings.get(thing) ?? [];
  const stored = await findHolders([...spellings.values()].flat());
  const holders = new Map(stored);
  const pictures = await db.selectFrom("old_pictures").selectAll().execute();
  const wanted = new Set(
    pictures.map(({ kind, item_id, use, address }) => [kind, item_id, use, address].join()),
  );
  const copies = new Map(
    pictures.flatMap(({ use, address, copy }) =>
      use === "article" && copy && fileOfOwnPicture(copy) ? [[address, copy]] : [],
    ),
  );

  const missing = groupBy(
    pictures.filter(({ use }) => use === "missing"),
    ({ kind, item_id }) => [kind, item_id].join(),
  );
  const memory = await loadMemory(posts, terms, spelledOf);
  const deadLinks = await findDeadLinks(file, terms, spelledOf);
  const categories = await planCategories();
  const pictureKeys = new Set(pictures.filter(canBeCopied).map(({ address }) => pictureKeyOf(address)));
  const isWanted = (kind: Kind, id: string | undefined, { use, address }: OldPicture) =>
    wanted.has([kind, id, use, address].join());

  return {
    update,
    memory,

    /** Its addresses as they are stored, without those that can't be old ones. */
    spelledOf,

    /** What a text loses, and its links that will lead nowhere. */
    lossesOf: ({ losses, links }: PostText) => [
      ...losses,
      ...sentence(
        "Şu bağlantıların bu sitede karşılığı yok",
        links.filter((link) => deadLinks.has(link)),
      ),
    ],

    /** Whether an earlier import brought it as it is. What the site then lacks of it, the operator has taken out. */
    isDone: (thing: Post | Term, as: Remembered["became"]) =>
      !update && memory.became(thing) === as && memory.isUnchanged(thing),

    isDeletedCategory: (term: Term) =>
      memory.became(term) === "category" && !categories.find(categoryNameOf(term)),

    /** Whether some size of the picture has been copied, or is to be. */
    hasPicture: (address: string) => pictureKeys.has(pictureKeyOf(address)),

    /** What a post's link already leads to. /?p=123 only counts if the title matches too, since sites share those numbers. */
    earlierOf(post: Post) {
      const [link, ...others] = spelledOf(post).map((address) => stored.get(fold(address)));
      return link ?? others.find((holder) => holder && fold(holder.name) === fold(post.title));
    },

    /** Takes up to `room` of the spelled addresses that are free, and adds to the report each one that leads elsewhere. */
    claim(addresses: string[], own: NamedTarget, room: number, report?: PostReport) {
      const free = addresses.filter((address) => {
        const holder = holders.get(fold(address));
        if (!holder) holders.set(fold(address), own);
        else if (report && (holder.kind !== own.kind || holder.id !== own.id))
          report.why += ` ${address} adresi zaten "${holder.name}" ${holder.kind === "game" ? "oyununa" : "yazısına"} gidiyor.`;
        return !holder;
      });
      return free.slice(0, Math.max(0, room));
    },

    /** A post's texts, in which pictures that were copied before point to our uploads. */
    textsOf: (
      { description, seoTitle, seoDescription, isNoIndex }: SearchTexts & { description: string },
      article: string,
    ) => ({
      isNoIndex,
      article: article.replace(/(?<=\]\()https?:[^)]+/g, (address) => copies.get(address) ?? address),
      description,
      seoTitle: truncate(MAX_NAME_CHARS, seoTitle.replaceAll(SITE_NAME, siteName)),
      seoDescription: seoDescription.replaceAll(SITE_NAME, siteName),
    }),

    /** The texts that an item is to get: all with `update`, and otherwise those that it lacks. */
    toTake: (texts: Texts, own: Texts = {}): Texts =>
      Object.fromEntries(
        Object.entries(texts).filter(([name, text]) => text && (update || !Reflect.get(own, name))),
      ),

    /** The pictures that are neither copied nor waiting to be. */
    toCopy(kind: Kind, id: string | undefined, use: "cover" | "article", addresses: string[]): OldPicture[] {
      for (const address of addresses) pictureKeys.add(pictureKeyOf(address));
      return addresses
        .map((address) => ({ use, address }))
        .filter(
          (picture) => !isWanted(kind, id, picture) && !(use === "article" && copies.has(picture.address)),
        );
    },

    /** What nothing will copy. `kept` is the article or the frame's address, which may still lead to some of it. */
    leftBehind: (kind: Kind, id: string | undefined, addresses: string[], kept: string): OldPicture[] =>
      addresses
        .map((address) => ({
          use: kept.includes(address) ? ("link" as const) : ("missing" as const),
          address,
        }))
        .filter((left) => !isWanted(kind, id, left)),

    /** The pictures that an earlier file lacked, and this one doesn't. */
    foundSince: (kind: Kind, id: string | undefined, { leftOnOldSite }: PostText): OldPicture[] =>
      (missing.get([kind, id].join()) ?? [])
        .filter(({ address }) => !leftOnOldSite.includes(address))
        .map(({ address }) => ({ use: "missing", address, isFound: true })),
  };
}

/** A Turkish WordPress puts a post without a category in "Genel". In another file, that is a name like any other. */
const isNoCategory = (key: string) => key === "genel" || NO_CATEGORY.test(key);

/** A name that a category of ours may have. */
export const categoryNameOf = ({ name }: Term) => truncate(60, name.replace(/\s*[,;|]\s*/g, " "));

export const isRealCategory = (term: Term) => !isNoCategory(fold(categoryNameOf(term)));

/** Whether a new game or page is hidden, or else when it appears. */
export const publishingOf = ({ hiddenBecause, publishAt }: Post): Publishable => ({
  isHidden: Boolean(hiddenBecause) && !publishAt,
  publishAt: publishAt ?? null,
});

/** Whether the item would show the post's text although the old site didn't, or sooner than that would have. */
export function wouldReveal(post: Post, item: Publishable) {
  if (!post.hiddenBecause || item.isHidden) return false;
  const shownFrom = Math.max(Date.now(), Date.parse(item.publishAt ?? "") || 0);
  return !post.publishAt || Date.parse(post.publishAt) > shownFrom;
}

/** Ends the report of a post that wasn't published, and whose text goes to this item. */
export function whenItAppears({ hiddenBecause }: Post, item: Publishable) {
  if (item.isHidden) return ` Gizli kalır (${hiddenBecause}).`;
  return isScheduled(item)
    ? ` Zamanı gelince (${formatInstant(Date.parse(item.publishAt ?? ""))}) kendiliğinden yayınlanır.`
    : " Zamanı geçtiği için hemen yayınlanır.";
}

/** Ends the report of a post whose text the game or page doesn't get. `isKept` says that it becomes a hidden page. */
export function whyTextIsLeft({ hiddenBecause }: Post, isWithheld: boolean, isKept: boolean) {
  if (!isKept) return " Metni daha önce aktarıldığı için yeniden alınmaz.";
  return isWithheld
    ? ` Yayında olmadığı için (${hiddenBecause}) metni ayrı, gizli bir yazı olur.`
    : " Başka bir metni olduğu için bu metin ayrı, gizli bir yazı olur.";
}
