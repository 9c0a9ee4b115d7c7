import { getPage, listPages } from "~/features/pages/pages.server";
import { parseNewPage } from "~/features/pages/store.server";
import type { Target } from "~/features/redirects/old-addresses.server";
import { MAX_OLD_ADDRESSES } from "~/features/redirects/spelling.server";
import { fold } from "~/lib/input/fold";
import { truncate } from "~/lib/input/format";
import { differences } from "~/lib/input/validation.server";
import type { Step } from "../steps.server";
import { whyTextIsLeft, type Move } from "./move.server";
import type { Post, PostReport } from "./post";

type PlannedPage = Step["pages"][number];

/** Returns the function that plans one post as a page. That gives nothing if there is nothing to change. */
export async function planPages(move: Move) {
  // A page that has old addresses came from a post, and is known by those. Two posts may have one title.
  const written = (await listPages()).filter(({ oldAddresses }) => oldAddresses.length === 0);
  const byTitle = new Map(written.map(({ _id, title }) => [fold(title), _id]));

  return async (post: Post, report: PostReport, earlier?: Target): Promise<PlannedPage | undefined> => {
    const title = post.title || "Başlıksız yazı";
    const id = earlier?.kind === "page" ? earlier.id : byTitle.get(fold(title));
    if (!earlier) byTitle.delete(fold(title));
    const stored = id === undefined ? undefined : await getPage(id);

    // A page has no cover, so its featured picture opens it, unless the text has that in some size.
    const text = String(post.article);
    const opening =
      post.picture && !text.includes(post.picture.replace(/(-scaled)?\.\w+$/, "")) ? [post.picture] : [];
    const { description, ...texts } = move.textsOf(
      post,
      [...opening.map((address) => `![](${address})`), text].join("\n\n").trim(),
    );
    texts.seoDescription ||= truncate(300, description.replace(/\s+/g, " "));
    const isWithheld = Boolean(post.hiddenBecause) && stored?.isHidden === false;
    const taken = isWithheld ? {} : move.toTake(texts, stored);
    const fields = parseNewPage({ title, isHidden: Boolean(post.hiddenBecause), ...taken });

    if (stored) report.why += ` Kayıtlı "${stored.title}" yazısı, eksiği varsa buradan alır.`;
    else if (!text) report.why += " Metni boş.";
    if (texts.article && !taken.article && texts.article !== stored?.article)
      report.why += whyTextIsLeft(post, isWithheld);
    else if (post.hiddenBecause && !stored) report.why += ` Gizli kalır (${post.hiddenBecause}).`;
    const own = { kind: "page" as const, id: id ?? `\n${post.at}`, name: title };
    const room = MAX_OLD_ADDRESSES - (stored?.oldAddresses.length ?? 0);
    const addresses = move.claim(post.addresses, own, room, report);
    const offered = Object.entries(fields).filter(([name]) => name in taken);
    const changes = stored ? differences(stored, Object.fromEntries(offered)) : fields;
    if (Object.keys(changes).length + addresses.length === 0) return undefined;
    const pictures = changes.article
      ? move.toCopy("page", id, "article", [...opening, ...post.pictures])
      : [];
    return { id, fields: changes, createdAt: post.createdAt, addresses, pictures };
  };
}
