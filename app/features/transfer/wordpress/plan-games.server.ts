// Turns posts into rows of games, which are then planned like those of any file.
import { findEntryOf } from "~/features/catalogue/catalogue.server";
import { isProvidersCover } from "~/features/catalogue/hosts";
import { getGame } from "~/features/games/games.server";
import { GameIndex, type GameName } from "~/features/games/known.server";
import type { Publishable } from "~/features/items/publishing";
import type { Target } from "~/features/redirects/old-addresses.server";
import { MAX_OLD_ADDRESSES, usableAsOld } from "~/features/redirects/spelling.server";
import { slugify } from "~/lib/input/fold";
import type { Cells } from "../columns";
import type { OldPicture } from "../steps.server";
import type { Row } from "../transfer";
import { gameNameOf } from "./decide.server";
import {
  categoryNameOf,
  isRealCategory,
  publishingOf,
  whenItAppears,
  whyTextIsLeft,
  wouldReveal,
  type Move,
} from "./move.server";
import { hostOf } from "./old-site.server";
import type { Post, PostReport } from "./post";

/** What all the posts about one game give it. */
export interface PostRow extends Row {
  cells: Cells & Partial<Publishable> & { title: string; oldAddresses: string[]; categories: string[] };
  gameId?: string;
  pictures: OldPicture[];
}

/** What only a new game takes from its post. An empty address is filled in from the symbol or the catalogue. */
function cellsOfNewGame(post: Post, { title, symbol }: GameName, report: PostReport) {
  const isInCatalogue = findEntryOf(title, post.frame) !== undefined;
  if (post.isFrameOnOldSite) report.why += " Oyun eski sitenin sunucusunda duruyor; o kapanınca açılmaz.";
  const iframeUrl = post.frame;
  // Without any picture, the portal draws a placeholder until a file of that name is there.
  const ownCover = post.picture || post.pictures[0] || `/images/${slugify(title)}.webp`;
  const coverUrl = isInCatalogue || symbol || !iframeUrl ? "" : ownCover;
  const { isHidden, publishAt } = publishingOf(post);
  // A published post's game keeps its date, so that it isn't news again.
  const publishedAt = !post.hiddenBecause && post.createdAt ? new Date(post.createdAt).toISOString() : null;
  return { iframeUrl, coverUrl, ...(symbol && { symbol }), isHidden, publishAt: publishAt ?? publishedAt };
}

export function planGames(move: Move, known: GameIndex<string>) {
  const rows: PostRow[] = [];
  const rowOfNew = new GameIndex<PostRow>();
  const rowOfKnown = new Map<string, PostRow>();
  /** The `at` of the row that each post has gone into. */
  const rowAt = new Map<number, number>();
  const coverGiven = new Set<PostRow>();

  /** Returns whether the post's text is to become a hidden page, because the game can't take it. */
  async function add(post: Post, report: PostReport, earlier?: Target) {
    const name = gameNameOf(post);
    const gameId = earlier?.kind === "game" ? earlier.id : known.find(name);
    const game = gameId === undefined ? undefined : await getGame(gameId, { withHidden: true });
    const alike = rowOfNew.find(name);
    // Titles that are only alike are two games if each has a frame of its own.
    const ofNew =
      name.symbol || alike?.cells.iframeUrl === post.frame ? alike : rowOfNew.findExactly(name.title);
    let row = gameId === undefined ? ofNew : rowOfKnown.get(gameId);
    if (row)
      report.why += ` Dosyada "${row.cells.title}" için başka bir kayıt da var; ikisinin adresi de yönlenir.`;
    else {
      const title = game?.title ?? name.title;
      report.why += game
        ? ` Kayıtlı "${title}" oyunu, eksiği varsa buradan alır.`
        : ` "${title}" adıyla eklenir.`;
      const cells = {
        title,
        oldAddresses: [],
        categories: [],
        ...(!game && cellsOfNewGame(post, name, report)),
      };
      rows.push((row = { at: post.at, gameId, cells, pictures: [] }));
      if (gameId === undefined) rowOfNew.add(name, row);
      else rowOfKnown.set(gameId, row);
    }
    rowAt.set(post.at, row.at);
    const { cells, pictures } = row;
    const ownFrame = String(game?.iframeUrl ?? cells.iframeUrl);
    if (post.frame && ownFrame && !name.symbol && hostOf(post.frame) !== hostOf(ownFrame))
      report.why += ` Oyun başka bir yerden (${hostOf(ownFrame)}) açılıyor; bu çerçeve alınmaz.`;

    const { oldAddresses: inColumn = "", ...ownColumns } = post.cells ?? {};
    const own = { kind: "game" as const, id: gameId ?? `\n${cells.title}`, name: cells.title };
    const room = MAX_OLD_ADDRESSES - cells.oldAddresses.length - (game?.oldAddresses.length ?? 0);
    cells.oldAddresses.push(
      ...move.claim(
        [...move.spelledOf(post), ...usableAsOld(String(inColumn).split(/[\n|]/).filter(Boolean))],
        own,
        room,
        report,
      ),
    );

    // Nothing that wasn't published gets onto a page that is.
    const publishing = game ?? { isHidden: Boolean(cells.isHidden), publishAt: cells.publishAt ?? null };
    const isWithheld = wouldReveal(post, publishing);
    const texts = move.textsOf(post, String(post.article));
    const offered = Object.entries(isWithheld ? {} : move.toTake(texts, game));
    const taken = Object.fromEntries(offered.filter(([name]) => !(name in cells)));
    const isLeft =
      Boolean(texts.article) &&
      !taken.article &&
      ![game?.article, String(cells.article)].includes(texts.article);
    const isKept = isLeft && !move.memory.isTextPlaced(post);
    // It was said of that text, and not of the one that the game has.
    if (isLeft || (!texts.article && (game || row.at !== post.at))) delete taken.isNoIndex;
    if (isLeft) report.why += whyTextIsLeft(post, isWithheld, isKept);
    else if (post.hiddenBecause && !isWithheld) report.why += whenItAppears(post, publishing);
    if (isWithheld) return isKept;

    Object.assign(
      cells,
      taken,
      taken.article && { article: Buffer.from(texts.article) },
      (!game || move.update) && ownColumns,
    );
    if (post.provider && (move.update || !game?.provider)) cells.provider ??= post.provider;
    cells.categories.push(
      ...post.categories
        .filter((term) => isRealCategory(term) && !move.isDeletedCategory(term))
        .map(categoryNameOf),
    );
    if (taken.article) pictures.push(...move.toCopy("game", gameId, "article", post.pictures));
    if (!isLeft)
      pictures.push(
        ...move.leftBehind("game", gameId, post.leftOnOldSite, texts.article),
        ...(row.at === post.at ? move.foundSince("game", gameId, post) : []),
      );
    if (post.isFrameOnOldSite && cells.iframeUrl === post.frame)
      pictures.push(...move.leftBehind("game", gameId, [post.frame], post.frame));
    const cover = post.picture || post.pictures.find((address) => address === cells.coverUrl);
    const hasOwnCover = ownColumns.coverUrl || (game && !isProvidersCover(game.coverUrl));
    if (cover && !hasOwnCover && !coverGiven.has(row)) {
      coverGiven.add(row);
      pictures.push(...move.toCopy("game", gameId, "cover", [cover]));
    }
    return isKept;
  }
  return { rows, rowAt, add };
}
