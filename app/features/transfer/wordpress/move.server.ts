// What the plans of all the posts of one file share: who has which address, and which pictures are known.
import { db } from "~db/store";
import { fileOfOwnPicture } from "~/features/games/covers.server";
import { findHolders, type NamedTarget } from "~/features/redirects/old-addresses.server";
import { usableAsOld } from "~/features/redirects/spelling.server";
import { getSite } from "~/features/settings/site.server";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { fold } from "~/lib/input/fold";
import { truncate } from "~/lib/input/format";
import { NO_CATEGORY } from "../row.server";
import type { OldPicture } from "../steps.server";
import type { Post, PostReport, WordPressFile } from "./post";
import { SITE_NAME } from "./read-post.server";

export type Move = Awaited<ReturnType<typeof startMove>>;
type Texts = Partial<Record<"article" | "description" | "seoTitle" | "seoDescription", string>>;

/** With `update`, a post's texts replace those that a known game or page has. Otherwise they only fill gaps. */
export async function startMove({ posts, categoryAddresses = [] }: WordPressFile, update: boolean) {
  const { name: siteName } = await getSite();
  const everyAddress = posts.flatMap((post) =>
    [post, ...post.categories].flatMap(({ addresses }) => addresses),
  );
  const stored = await findHolders(usableAsOld([...new Set([...everyAddress, ...categoryAddresses])]));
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

  return {
    update,

    /** What a post's link already leads to. /?p=123 only counts if the title matches too, since sites share those numbers. */
    earlierOf({ addresses, title }: Post) {
      const [link, ...others] = usableAsOld(addresses).map((address) => stored.get(fold(address)));
      return link ?? others.find((holder) => holder && fold(holder.name) === fold(title));
    },

    /** Takes up to `room` of the free addresses, and adds to the report each one that leads elsewhere. */
    claim(addresses: string[], own: NamedTarget, room: number, report?: PostReport) {
      const free = usableAsOld(addresses).filter((address) => {
        const holder = holders.get(fold(address));
        if (!holder) holders.set(fold(address), own);
        else if (report && (holder.kind !== own.kind || holder.id !== own.id))
          report.why += ` ${address} adresi zaten "${holder.name}" ${holder.kind === "game" ? "oyununa" : "yazısına"} gidiyor.`;
        return !holder;
      });
      return free.slice(0, Math.max(0, room));
    },

    /** A post's texts, in which pictures that were copied before point to our uploads. */
    textsOf: ({ description, seoTitle, seoDescription }: Post, article: string) => ({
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
    toCopy: (kind: "game" | "page", id: string | undefined, use: OldPicture["use"], addresses: string[]) =>
      addresses
        .filter(
          (address) =>
            !wanted.has([kind, id, use, address].join()) && !(use === "article" && copies.has(address)),
        )
        .map((address) => ({ use, address })),
  };
}

/** A Turkish WordPress puts a post without a category in "Genel". In another file, that is a name like any other. */
const isNoCategory = (key: string) => key === "genel" || NO_CATEGORY.test(key);

/** A post's real categories, under names that ours may have. */
export const categoriesOf = (post: Post) =>
  post.categories
    .map((term) => ({ ...term, name: truncate(60, term.name.replace(/\s*[,;|]\s*/g, " ")) }))
    .filter(({ name }) => !isNoCategory(fold(name)));

/** Ends the report of a post whose text the game or page doesn't get. */
export function whyTextIsLeft({ hiddenBecause }: Post, isWithheld: boolean) {
  return isWithheld
    ? ` Yayında olmadığı için (${hiddenBecause}) metni alınmaz.`
    : " Başka bir metni olduğu için bu metin alınmaz.";
}
