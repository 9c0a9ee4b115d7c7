// Which game each post holds, and which custom fields hold demos.
import { addressesOf, findEntryBySymbol } from "~/features/catalogue/catalogue.server";
import { truncate } from "~/lib/input/format";
import type { Clues, FieldReport, Frame, FrameChoices, OwnFrames, PostGame } from "./frames";
import { GAME_NAME, LINK_NAME, OTHER_NAME } from "./names.server";
import type { Post, WordPressFile } from "./post";

const MAX_FIELDS = 30;
const EXAMPLE_CHARS = 100;

/** The codes of the games that the post is about. A link or a picture may be of another game than the post's frame. */
function symbolsOf({ launched, named, mentioned, titled }: Clues, hasFrame: boolean) {
  const isOfOtherEntry = launched.length === 1 && findEntryBySymbol(launched[0] ?? "");
  if (titled && !isOfOtherEntry) return [titled];
  return [launched, named, hasFrame ? [] : mentioned].find((symbols) => symbols.length > 0) ?? [];
}

export function gameOf(clues: Clues, demoFields: string[] = [], keepsOwnFrame = false): PostGame {
  const { inText, inFields, inColumn } = clues;
  const sources = [
    inColumn ? [inColumn] : [],
    inText,
    ...demoFields.map((chosen) => inFields.flatMap(({ name, frames }) => (name === chosen ? frames : []))),
  ];
  const frames =
    sources.map((all) => all.filter(({ unsafe }) => !unsafe)).find((safe) => safe.length > 0) ?? [];
  const [own] = frames;
  const symbols = symbolsOf(clues, own !== undefined);
  const [symbol] = symbols;
  const isInColumn = own !== undefined && own === inColumn;
  const taken = !symbol || isInColumn || keepsOwnFrame ? own : undefined;
  return {
    frame: taken?.address ?? (symbol ? addressesOf(symbol).iframeUrl : ""),
    symbol,
    isList: (symbol ? symbols.length : new Set(frames.map(({ address }) => address)).size) > 1,
    isFrameOnOldSite: taken?.isOnOldSite ?? false,
    ownFrame: symbol && !isInColumn ? own?.address : undefined,
    refused: sources.flat().find(({ unsafe }) => unsafe),
  };
}

interface FoundField {
  posts: Set<number>;
  frames: Frame[];
  isMarkup: boolean;
}

/** A name that says "link" or "button" is never guessed, and nor is a field in which a casino's link was seen. */
function looksLikeDemo(name: string, { posts, frames, isMarkup }: FoundField) {
  if (LINK_NAME.test(name) || OTHER_NAME.test(name)) return false;
  // Each game has an address of its own, whereas a sponsor's is the same everywhere.
  if (new Set(frames.map(({ address }) => address)).size * 2 < posts.size) return false;
  return isMarkup || (GAME_NAME.test(name) && !frames.some(({ unsafe }) => unsafe === "betting"));
}

/** The fields that hold addresses, with the likeliest first. */
function guessFields(posts: Post[]): FieldReport[] {
  const found = new Map<string, FoundField>();
  for (const { at, clues, isTrashed } of posts)
    for (const { name, frames, isMarkup } of isTrashed ? [] : clues.inFields) {
      const field = found.get(name) ?? { posts: new Set(), frames: [], isMarkup };
      found.set(name, field);
      field.posts.add(at);
      for (const frame of frames) field.frames.push(frame);
      field.isMarkup &&= isMarkup;
    }
  const reports = [...found].map(([name, field]) => {
    const { address = "", unsafe } = field.frames.find((frame) => !frame.unsafe) ?? field.frames[0] ?? {};
    const isDemo = !unsafe && looksLikeDemo(name, field);
    return { name, posts: field.posts.size, example: truncate(EXAMPLE_CHARS, address), isDemo, unsafe };
  });
  // Of two fields of one post, "demo_url" is likelier than "game_url".
  const rankOf = ({ name, isDemo }: FieldReport) =>
    isDemo ? 1 + Number(/iframe|embed|demo/i.test(name)) : 0;
  return reports.sort((a, b) => rankOf(b) - rankOf(a) || b.posts - a.posts).slice(0, MAX_FIELDS);
}

/** The file with each post's game as the choices make it, and the fields to ask about. */
export function withFrames(file: WordPressFile, { demoFields, ownFrames = {} }: FrameChoices = {}) {
  const fields = guessFields(file.posts).map((field) => ({
    ...field,
    isDemo: demoFields?.includes(field.name) ?? field.isDemo,
  }));
  const names = fields.flatMap(({ name, isDemo }) => (isDemo ? name : []));
  const posts = file.posts.map((post) => {
    // A table's own column for the frame is among the clues, and must not get past them.
    const cells = { ...post.cells };
    delete cells.iframeUrl;
    return { ...post, cells, ...gameOf(post.clues, names, ownFrames[post.at]) };
  });
  return { file: { ...file, posts }, fields };
}

/** By the post's `at`. A stored game keeps its address, so only a post that adds its game has this choice. */
export function offerOwnFrames(posts: Post[], added: { at: number }[]): OwnFrames {
  const adding = new Set(added.map(({ at }) => at));
  return Object.fromEntries(
    posts.flatMap(({ at, frame, ownFrame }) =>
      ownFrame && adding.has(at)
        ? [[at, { address: truncate(EXAMPLE_CHARS, ownFrame), isKept: frame === ownFrame }]]
        : [],
    ),
  );
}
