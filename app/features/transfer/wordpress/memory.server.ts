// What earlier imports did with each post and category, so that a later one undoes nothing that the operator did since.
import { hash } from "node:crypto";
import { db } from "~db/store";
import { isOneOf, type Tables } from "~db/tables";
import { usableAsOld } from "~/features/redirects/spelling.server";
import { fold } from "~/lib/input/fold";
import type { Post, Term } from "./post";

export type Remembered = Tables["old_posts"];

interface Identity {
  /** The first is the one that it is stored under. */
  keys: string[];
  title_key: string;
  fingerprint: string;
}

const fingerprintOf = (...parts: unknown[]) => hash("sha1", JSON.stringify(parts), "base64url").slice(0, 12);

function identifyPost(post: Post, spelled: string[]): Identity {
  const {
    title,
    addresses,
    article,
    description,
    seoTitle,
    seoDescription,
    picture,
    frame,
    categories,
    cells,
  } = post;
  const keys = spelled.map(fold);
  const texts = [
    title,
    hash("sha1", article),
    description,
    seoTitle,
    seoDescription,
    post.isNoIndex,
    post.hiddenBecause,
  ];
  return {
    keys: keys.length > 0 ? keys : [`title ${fold(title)}`],
    title_key: fold(title),
    fingerprint: fingerprintOf(
      texts,
      addresses,
      picture,
      frame,
      categories.map(({ name }) => name),
      cells,
    ),
  };
}

const identifyTerm = ({ name, addresses, texts }: Term): Identity => ({
  keys: [`category ${fold(usableAsOld(addresses.slice(0, 1))[0] ?? name)}`],
  title_key: fold(name),
  fingerprint: fingerprintOf(addresses, texts),
});

export async function loadMemory(posts: Post[], terms: Term[], spelledOf: (post: Post) => string[]) {
  const identities = new Map<Post | Term, Identity>([
    ...posts.map((post) => [post, identifyPost(post, spelledOf(post))] as const),
    ...terms.map((term) => [term, identifyTerm(term)] as const),
  ]);
  const keys = [...identities.values()].flatMap(({ keys }) => keys);
  const rows = await db.selectFrom("old_posts").selectAll().where(isOneOf("key", keys)).execute();
  const byKey = new Map(rows.map((row) => [row.key, row]));
  const written = new Set<string>();
  const identityOf = (thing: Post | Term) => identities.get(thing) as Identity;

  /** Sites share numbers such as /?p=123, so those count only with the same title. */
  function find(thing: Post | Term) {
    const { keys, title_key } = identityOf(thing);
    return keys
      .map((key) => byKey.get(key))
      .find((row) => row && (!row.key.includes("?") || row.title_key === title_key));
  }

  return {
    /** What an earlier import made of it. */
    became: (thing: Post | Term) => find(thing)?.became,

    /** Whether it is as an earlier import had it. */
    isUnchanged: (thing: Post | Term) => find(thing)?.fingerprint === identityOf(thing).fingerprint,

    /** Whether an import has found a place for its text. What an earlier release imported has no fingerprint. */
    isTextPlaced: (thing: Post | Term) => Boolean(find(thing)?.fingerprint) && find(thing)?.became !== "skip",

    /** The row to store, unless it is stored already. */
    toRemember(thing: Post | Term, became: Remembered["became"]): Remembered[] {
      const {
        keys: [key = ""],
        title_key,
        fingerprint,
      } = identityOf(thing);
      // Of two posts with one address, the first counts.
      if (written.has(key)) return [];
      written.add(key);
      const stored = byKey.get(key);
      return stored?.became === became && stored.fingerprint === fingerprint
        ? []
        : [{ key, title_key, became, fingerprint }];
    },
  };
}
