import { getPage, listPages } from "~/features/pages/pages.server";
import { parseNewPage } from "~/features/pages/store.server";
import type { Target } from "~/features/redirects/old-addresses.server";
import { MAX_OLD_ADDRESSES } from "~/features/redirects/spelling.server";
import { fold } from "~/lib/input/fold";
import { truncate } from "~/lib/input/format";
import { differences } from "~/lib/input/validation.server";
import type { Step } from "../steps.server";
import { publishingOf, whenItAppears, whyTextIsLeft, wouldReveal, type Move } from "./move.server";
import type { Post, PostReport, PostText, SearchTexts } from "./post";

type PlannedPage = Step["pages"][number];

type Source = SearchTexts &
  PostText &
  Pick<Post, "description"> &
  Partial<Pick<Post, "picture" | "createdAt">> & { article: Buffer | string };

const UNTITLED = "Başlıksız yazı";

function textsOfPage(move: Move, source: Source) {
  // A page has no cover, so its featured picture opens it, unless the text has that in some size.
  const { picture } = source;
  const text = String(source.article);
  const opening = picture && !text.includes(picture.replace(/(-scaled)?\.\w+$/, "")) ? [picture] : [];
  const { description, ...texts } = move.textsOf(
    source,
    [...opening.map((address) => `![](${address})`), text].join("\n\n").trim(),
  );
  texts.seoDescription ||= truncate(300, description.replace(/\s+/g, " "));
  const picturesOf = (id?: string) => [
    ...move.toCopy("page", id, "article", [...opening, ...source.pictures]),
    ...move.leftBehind("page", id, source.leftOnOldSite, text),
    ...move.foundSince("page", id, source),
  ];
  return { texts, picturesOf };
}

/** Keeps a text that has no other place. The old addresses lead elsewhere, so it gets none. */
export function hiddenPageOf(move: Move, title: string, source: Source): PlannedPage {
  const { texts, picturesOf } = textsOfPage(move, source);
  const fields = parseNewPage({ ...texts, title: title || UNTITLED, isHidden: true });
  return { fields, createdAt: source.createdAt, addresses: [], pictures: picturesOf() };
}

/** Plans posts as pages. */
export async function planPages(move: Move) {
  // A page that has old addresses came from a post, and is known by those. Two posts may have one title.
  const written = (await listPages()).filter(({ oldAddresses }) => oldAddresses.length === 0);
  const byTitle = new Map(written.map(({ _id, title }) => [fold(title), _id]));

  /** Gives the pages to add or change, of which there are two if the post's own page has another text. */
  async function add(post: Post, report: PostReport, earlier?: Target): Promise<PlannedPage[]> {
    const title = post.title || UNTITLED;
    const id = earlier?.kind === "page" ? earlier.id : byTitle.get(fold(title));
    if (!earlier) byTitle.delete(fold(title));
    const stored = id === undefined ? undefined : await getPage(id);
    const { texts, picturesOf } = textsOfPage(move, post);
    const isWithheld = stored !== undefined && wouldReveal(post, stored);
    const taken = isWithheld ? {} : move.toTake(texts, stored);
    const isLeft = Boolean(texts.article) && !taken.article && texts.article !== stored?.article;
    // It was said of that text, and not of the one that stays.
    if (isLeft) delete taken.isNoIndex;
    const fields = parseNewPage({ title, ...publishingOf(post), ...taken });

    if (stored) report.why += ` Kayıtlı "${stored.title}" yazısı, eksiği varsa buradan alır.`;
    else if (post.article.length === 0) report.why += " Metni boş.";
    const kept = isLeft && !move.memory.isTextPlaced(post) ? [hiddenPageOf(move, title, post)] : [];
    if (isLeft) report.why += whyTextIsLeft(post, isWithheld, kept.length > 0);
    else if (post.hiddenBecause && !stored) report.why += whenItAppears(post, fields);
    const own = { kind: "page" as const, id: id ?? `\n${post.at}`, name: title };
    const room = MAX_OLD_ADDRESSES - (stored?.oldAddresses.length ?? 0);
    const addresses = move.claim(move.spelledOf(post), own, room, report);
    const offered = Object.entries(fields).filter(([name]) => name in taken);
    const changes = stored ? differences(stored, Object.fromEntries(offered)) : fields;
    if (Object.keys(changes).length + addresses.length === 0) return kept;
    const pictures = changes.article !== undefined ? picturesOf(id) : [];
    return [{ id, fields: changes, createdAt: post.createdAt, addresses, pictures }, ...kept];
  }
  return { add, hasTitle: ({ title }: Post) => byTitle.has(fold(title || UNTITLED)) };
}
