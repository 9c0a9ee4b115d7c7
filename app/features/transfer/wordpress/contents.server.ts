// What a reader gets from some HTML, listed so that two texts can be compared.
import { Parser } from "htmlparser2";
import { sourceOf } from "~/features/articles/unseen";
import { isPicture } from "./attributes.server";

export interface Contents {
  /** Each word, in the pieces that tags cut it into, as in 10<sup>6</sup>. */
  words: string[][];
  pictures: string[];
  links: { address: string; hasWords: boolean; hasPicture: boolean }[];
  frames: string[];
  /** Sound, video and scripts. */
  embeds: string[];
  hasForm: boolean;
}

const INLINE =
  /^(a|abbr|acronym|b|bdi|bdo|big|cite|code|del|dfn|em|font|i|ins|kbd|mark|q|s|samp|small|span|strike|strong|su[bp]|time|tt|u|var|wbr)$/;
/** Their words are code, or are for browsers that can't show them. A formula's are cut up. */
const WORDLESS = /^(head|title|style|script|template|iframe|object|video|audio|canvas|svg|math)$/;
const CUT = "\0";

const isUnseen = (tag: string, { hidden, style = "", class: names = "" }: Record<string, string>) =>
  tag === "noscript" ||
  hidden !== undefined ||
  /(^|[; ])display: *none/.test(style) ||
  /screen-reader|sr-only|visually-?hidden/.test(names);

export function contentsOf(html: string) {
  const found: Contents = { words: [], pictures: [], links: [], frames: [], embeds: [], hasForm: false };
  const open = [{ isSeen: true, hasWords: true, link: undefined as Contents["links"][number] | undefined }];
  let text = "";
  new Parser({
    onopentag(tag, attributes) {
      const { isSeen = true, hasWords = true, link } = open.at(-1) ?? {};
      const own = {
        isSeen: isSeen && !isUnseen(tag, attributes),
        hasWords: hasWords && !WORDLESS.test(tag),
        link,
      };
      open.push(own);
      text += INLINE.test(tag) ? CUT : " ";
      if (!own.isSeen) return;

      const source = sourceOf((name) => attributes[name]) || attributes.data;
      const background = /url\(["']?([^"'()]+)/.exec(attributes.style ?? "")?.[1] ?? attributes.poster;
      if (background) found.pictures.push(background);
      // A slider's script draws these. Those of a picture are its other sizes.
      for (const [name, value] of tag === "img" ? [] : Object.entries(attributes))
        if (name.startsWith("data-") && /^(https?:|\/)\S+$/.test(value) && isPicture(value))
          found.pictures.push(value);
      if (tag === "form") found.hasForm = true;
      if (tag === "a" && attributes.href)
        found.links.push((own.link = { address: attributes.href, hasWords: false, hasPicture: false }));
      if (!source) return;
      if (tag === "img" && !/\b(emoji|wp-smiley)\b/.test(attributes.class ?? "")) {
        found.pictures.push(source);
        if (link) link.hasPicture = true;
      }
      if (/^(iframe|embed)$/.test(tag)) found.frames.push(source);
      if (/^(video|audio|source|object|script)$/.test(tag)) found.embeds.push(source);
    },
    ontext(piece) {
      const own = open.at(-1);
      if (!own?.isSeen || !own.hasWords) return;
      text += piece;
      if (own.link && piece.trim()) own.link.hasWords = true;
    },
    onclosetag(tag) {
      open.pop();
      text += INLINE.test(tag) ? CUT : " ";
    },
  }).end(html);
  // An article writes H<sub>2</sub>O as H₂O, and has no soft hyphens.
  const plain = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
  for (const word of plain.match(/[\p{L}\p{N}][\p{L}\p{N}\0]*/gu) ?? [])
    found.words.push(word.includes(CUT) ? word.split(CUT).filter(Boolean) : [word]);
  return found;
}
