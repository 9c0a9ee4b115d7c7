/** The form in which two texts are compared: for search, the picker, duplicate titles and slugs. */
export function fold(text: string) {
  // Most titles are plain words, which need none of the rest.
  if (!/[^\w' ]|^ | $| {2}/.test(text)) return text.toLowerCase();
  return (
    text
      // Marks go before normalizing too, which takes seconds to sort a long run of them.
      .replace(/[™®©\p{Cf}\p{M}]/gu, "")
      .replace(/[‘’‚´`ʼ′]/g, "'")
      .replace(/[“”„″]/g, '"')
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .replace(/ı/g, "i")
      .replace(/ς/g, "σ")
      .replace(/[‐-―−]/g, "-")
      .replace(/\s+/g, " ")
      .trim()
  );
}

export const slugOfFolded = (folded: string) => folded.replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "");

export const slugify = (title: string) => slugOfFolded(fold(title));
