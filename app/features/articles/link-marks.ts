// A link's `rel` is stored as its title, as in `[words](address "sponsored nofollow")`.

const LINK_MARKS = ["sponsored", "nofollow", "ugc"];

const wordsOf = (text: string) => text.trim().toLowerCase().split(/\s+/);

/** What follows the address in the Markdown of a link that has this `rel`. */
export function titleFor(rel: string) {
  const marks = LINK_MARKS.filter((mark) => wordsOf(rel).includes(mark));
  return marks.length > 0 ? ` "${marks.join(" ")}"` : "";
}

export const isRel = (title: string) => wordsOf(title).every((word) => LINK_MARKS.includes(word));
