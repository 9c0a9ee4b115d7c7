// Compares a post with its article, and says what is missing.
import { escapeAttribute } from "entities";
import { renderArticle } from "~/features/articles/markdown";
import { findEntryByTitle } from "~/features/catalogue/catalogue.server";
import { truncate } from "~/lib/input/format";
import { GAME_WORD, isPicture, isVideo, unescaped, type Gaps } from "./attributes.server";
import { contentsOf, type Contents } from "./contents.server";
import { shownFieldsOf } from "./fields.server";
import { framesOf } from "./frames.server";
import { hostOf, isFile, isOnOldSite } from "./old-site.server";
import type { OldSite, RawPost } from "./post";
import { shownOf } from "./shown.server";

const NAMED = 8;
const MAX_NAME_CHARS = 60;
/** A picture that is written into the text, and is smaller than this, only holds the place of another. */
const MAX_PLACEHOLDER_CHARS = 500;

export function sentence(what: string, names: Iterable<string>) {
  const all = [...new Set(names)];
  const named = all.slice(0, NAMED).map((name) => truncate(MAX_NAME_CHARS, name));
  const more = all.length > NAMED ? ` ve ${all.length - NAMED} tane daha` : "";
  return all.length > 0 ? [`${what}: ${named.join(", ")}${more}.`] : [];
}

const fileNameOf = ({ pathname, host }: URL) => unescaped(pathname.split("/").at(-1) ?? "") || host;

/** The same for a picture in each of its sizes, and for a page with or without the old site's host. */
function keyOf(url: URL, site: OldSite) {
  if (!isOnOldSite(url.href, site)) return unescaped(url.href.replace(/^https?:/, ""));
  const path = unescaped(url.pathname);
  if (!isFile(url)) return path + unescaped(url.search);
  return path.replace(/^.*\/uploads\//, "").replace(/(-\d{1,5}x\d{1,5}|-scaled){0,2}(\.\w{1,5})$/, "$2");
}

function missingWords({ words }: Contents, kept: Set<string>) {
  const isKept = (pieces: string[]) => kept.has(pieces.join("")) || pieces.every((piece) => kept.has(piece));
  return words.filter((pieces) => !isKept(pieces)).map((pieces) => pieces.join(""));
}

/** What becomes of a game's frame is said where frames are chosen. */
function framesOfNoGame(frames: URL[], raw: RawPost, site: OldSite) {
  function isGame(post: RawPost) {
    const found = framesOf(post, site);
    return Boolean(found.frame || found.refused);
  }
  if (frames.length === 0 || !isGame(raw)) return frames;
  const alone = ({ href }: URL) => `<iframe src="${escapeAttribute(href)}"></iframe>`;
  return frames.filter((url) => !isGame({ ...raw, title: "", fields: [], html: alone(url) }));
}

interface Made {
  article: string;
  shown: string;
  gaps: Gaps;
  isCut: boolean;
}

export function lossesOf(raw: RawPost, site: OldSite, { article, shown, gaps, isCut }: Made) {
  const urlsOf = (addresses: string[]) =>
    addresses
      .flatMap((address) =>
        address.startsWith("#") ? [] : (URL.parse(address, raw.link || site.home || undefined) ?? []),
      )
      .filter(({ protocol }) => /^(https?|mailto|tel|ftp):/.test(protocol));
  const keysOf = (addresses: string[]) => new Set(urlsOf(addresses).map((url) => keyOf(url, site)));
  const notAmong = (keys: Set<string>) => (url: URL) => !keys.has(keyOf(url, site));
  const isOld = ({ href }: URL) => isOnOldSite(href, site);
  const isOldFile = (url: URL) => isOld(url) && isFile(url);

  const before = contentsOf(shown);
  const unsure = contentsOf([...gaps.maybeShown].join("<p>"));
  const after = contentsOf(renderArticle(article));
  const keptWords = new Set(
    after.words.flatMap((pieces) => (pieces[1] ? [...pieces, pieces.join("")] : pieces)),
  );
  const isNotShown = notAmong(keysOf(after.pictures));
  const isNotCopied = notAmong(keysOf([...after.pictures, raw.picture].filter(Boolean)));
  const isNotLinked = notAmong(keysOf(after.links.map(({ address }) => address)));

  const pictures = urlsOf([...before.pictures, ...unsure.pictures]).filter(isNotShown);
  const embeds = [
    ...urlsOf(before.embeds),
    ...framesOfNoGame(
      urlsOf(before.frames).filter((url) => !isVideo(url.href) || isNotLinked(url)),
      raw,
      site,
    ),
  ].filter((url) => !isPicture(url.href));
  const linked = (has: (link: Contents["links"][number]) => boolean) =>
    urlsOf(before.links.filter(has).map(({ address }) => address));
  const files = [...linked(({ hasWords, hasPicture }) => hasWords || hasPicture), ...embeds]
    .filter(isOldFile)
    .filter(isNotCopied);
  // A picture's link to its own page on the old site isn't missed.
  const links = [
    ...linked(({ hasWords }) => hasWords).filter((url) => !isOldFile(url)),
    ...linked(({ hasPicture }) => hasPicture).filter((url) => !isOld(url)),
  ].filter(isNotLinked);

  const unknownPictures = [...gaps.pictures];
  const inText = before.pictures.some(
    (address) => address.startsWith("data:") && address.length > MAX_PLACEHOLDER_CHARS,
  );
  const fieldsWithText: string[] = [];
  const fields = shownFieldsOf(raw, site);
  if (fields.some(({ html }) => html))
    for (const pieces of contentsOf(`${raw.title} ${raw.excerpt}`).words) keptWords.add(pieces.join(""));
  for (const { name, html, addresses, ids } of fields) {
    const contents = contentsOf(html && shownOf(html, site).shown);
    if (missingWords(contents, keptWords).length > 0) fieldsWithText.push(name);
    const uploads = ids.flatMap((id) => site.attachments.get(id) ?? []);
    for (const url of urlsOf([...addresses, ...uploads, ...contents.pictures]))
      if (isOldFile(url) && isNotCopied(url)) (isPicture(url.href) ? pictures : files).push(url);
    for (const id of ids) if (!site.attachments.has(id)) unknownPictures.push(`resim ${id}`);
  }

  const figures = [...gaps.figures, ...fields.flatMap((field) => field.figures)];
  const numbersIn = (text: string) => text.replaceAll(",", ".").match(/\d+(\.\d+)*/g) ?? [];
  const keptNumbers = new Set(figures.length > 0 ? numbersIn(article) : []);
  const lostFigures = figures.filter(([, value]) => !keptNumbers.has(numbersIn(value)[0] ?? ""));

  // In a post about a game of the catalogue, the shortcode or block of a game becomes that game.
  const isLost = (name: string) => !(GAME_WORD.test(name) && findEntryByTitle(raw.title));
  const coverId = raw.fields.find(([name]) => name === "_thumbnail_id")?.[1] ?? "";
  const cover = !raw.picture && /^[1-9]\d*$/.test(coverId) ? [`resim ${coverId}`] : [];
  const oldAddresses = [...pictures.filter(isOld).filter(isNotCopied), ...files].map(({ href }) => href);
  return {
    leftOnOldSite: [...new Set([...cover, ...unknownPictures, ...oldAddresses])],
    losses: [
      ...sentence("Öne çıkan resmi dosyada yok, taşınmaz", cover),
      ...sentence("Şu resimler taşınmaz", [
        ...unknownPictures,
        ...pictures.map(fileNameOf),
        ...(inText ? ["metne gömülü resim"] : []),
      ]),
      ...sentence("Şu kısa kodlar ve dosyalar taşınmaz", [
        ...[...gaps.shortcodes].filter(isLost),
        ...files.map(fileNameOf),
      ]),
      ...sentence("Kapalı ya da herkese açık olmayan şu bölümler taşınmaz", gaps.hidden),
      ...sentence("Şu bloklar taşınmaz", [...gaps.blocks].filter(isLost)),
      ...sentence("Şu gömülü içerikler taşınmaz", [
        ...embeds.filter((url) => !isOldFile(url)).map(({ href }) => hostOf(href)),
        ...(before.hasForm ? ["form"] : []),
      ]),
      // Of a text that is cut, the rest is known to be missing.
      ...(isCut
        ? []
        : [
            ...sentence(
              "Şu bağlantılar taşınmaz",
              links.map((url) => keyOf(url, site).replace(/^\/\//, "")),
            ),
            ...sentence(
              "Şu sözcükler taşınmaz",
              [before, unsure].flatMap((contents) => missingWords(contents, keptWords)),
            ),
            ...sentence(
              "Şu sayılar taşınmaz",
              lostFigures.map((figure) => figure.join(" ")),
            ),
            ...sentence("Şu özel alanlardaki metin taşınmaz", fieldsWithText),
          ]),
    ],
  };
}
