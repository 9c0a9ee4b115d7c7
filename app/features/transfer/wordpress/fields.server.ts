// The texts and pictures that a post keeps in custom fields.
import {
  addressIn,
  attributesInJson,
  figuresIn,
  mayBeText,
  uploadIdsIn,
  type Attribute,
} from "./attributes.server";
import type { OldSite, RawPost } from "./post";
import { fromBase64 } from "./shortcodes.server";

/** WordPress's bookkeeping, and what is for search engines and social sites: no visitor saw these on the page. */
const UNSHOWN_FIELD =
  /^(_wp_|_oembed|_edit_|_thumbnail_id$|enclosure$|footnotes$|rank_math)|seo|schema|og_|twitter|publicize|cache|old_content|backup|css/i;

const SHORTCODES = /^\[[a-z][\w-]*[\s\]]/;

/** WordPress keeps the notes in a field, and draws them where their block stands. */
export function withFootnotes({ html, fields }: RawPost) {
  const json = fields.find(([name]) => name === "footnotes")?.[1] ?? "";
  const notes = json ? attributesInJson(json).filter(([key]) => key === "content") : [];
  if (notes.length === 0) return html;
  const list = `<ol>${notes.map(([, note]) => `<li>${note}</li>`).join("")}</ol>`;
  const block = /<!-- wp:footnotes [^<>]*-->/;
  return block.test(html) ? html.replace(block, () => list) : html + list;
}

/** A field holds JSON, an array as PHP writes it, or one value. */
function attributesOf([field, packed]: Attribute): Attribute[] {
  const name = field.toLowerCase().replaceAll("-", "_");
  const value = fromBase64(packed) ?? packed;
  if (/^(\[[{["]|\{")/.test(value)) return attributesInJson(value);
  if (!/^[aO]:\d+:/.test(value)) return [[name, value]];
  const strings = value.split(/s:\d+:"/).map((piece) => piece.slice(0, Math.max(0, piece.lastIndexOf('";'))));
  // A key looks like a name, and stands before its value.
  return strings.flatMap((string, at): Attribute[] =>
    /^[a-z_][\w-]*$/.test(string)
      ? []
      : [[/^[a-z_][\w-]*$/i.exec(strings[at - 1] ?? "")?.[0] ?? name, string]],
  );
}

/** Each field's texts as HTML, and the addresses and the ids of uploads in it. */
export const shownFieldsOf = ({ fields }: RawPost, site: OldSite) =>
  fields
    .filter(([name, value]) => value && !UNSHOWN_FIELD.test(name))
    .map((field) => {
      const attributes = attributesOf(field);
      return {
        name: field[0],
        // A lone number is a setting.
        html: attributes
          .filter((one) => (mayBeText(one) || SHORTCODES.test(one[1])) && !/^[\d.]+$/.test(one[1]))
          .map(([, text]) => text)
          .join("<p>"),
        figures: figuresIn(attributes),
        addresses: attributes.map(([, value]) => addressIn(value)).filter(Boolean),
        ids: attributes.flatMap((one) => uploadIdsIn(one, "", site)),
      };
    });
