// Turns posts into rows of games, which are then planned like any file's, and into pages and addresses.
import { db } from "~db/connection";
import { findEntryOf } from "~/features/catalogue/catalogue.server";
import { coverOfEmbed, isProvidersCover } from "~/features/catalogue/hosts";
import { fileOfOwnPicture } from "~/features/games/covers.server";
import { getGame } from "~/features/games/games.server";
import { GameIndex } from "~/features/games/known.server";
import { getPage, listPages } from "~/features/pages/pages.server";
import { parseNewPage } from "~/features/pages/store.server";
import { findHolders, type NamedTarget, type Target } from "~/features/redirects/old-addresses.server";
import { MAX_OLD_ADDRESSES, usableAsOld } from "~/features/redirects/spelling.server";
import { getSite } from "~/features/settings/site.server";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { fold, slugify } from "~/lib/input/fold";
import { differences } from "~/lib/input/validation.server";
import { FIXED_PAGES } from "~/lib/http/paths";
import type { OldPicture, Step } from "../steps.server";
import type { Row } from "../transfer";
import { decide, gameNameOf } from "./decide.server";
import type { Choices, Post, PostReport, Term, WordPressFile } from "./post";
import { SITE_NAME, within } from "./read-post.server";

/** A row that posts gave. It changes a known game without being asked to, because it only adds to it. */
export interface PostRow extends Row {
  gameId?: string;
  pictures: OldPicture[];
}

/** WordPress's names for having no category. */
const NO_CATEGORY = /^(genel|uncategori[sz]ed|kategorilenmemis|kategorisiz|)$/;
const TEXTS = ["article", "description", "seoTitle", "seoDescription"] as const;

/** Published posts come first, so that a draft never speaks for a game that has one. Then the newest. */
const inOrder = (posts: Post[]) =>
  posts.toSorted(
    (a, b) =>
      Number(Boolean(a.hiddenBecause)) - Number(Boolean(b.hiddenBecause)) ||
      (b.createdAt ?? 0) - (a.createdAt ?? 0),
  );

/** With `update`, a post's texts replace those that a known game or page has. Otherwise they only fill gaps. */
export async function planPosts(
  { posts, gamesBy, categoryAddresses = [] }: WordPressFile,
  known: GameIndex<string>,
  { update, choices = {} }: { update: boolean; choices?: Choices },
) {
  const siteName = (await getSite()).name;
  const everyAddress = posts.flatMap((post) => [
    ...post.addresses,
    ...post.categories.flatMap((term) => term.addresses),
  ]);
  const holders = await findHolders(usableAsOld([...new Set([...everyAddress, ...categoryAddresses])]));
  const storedPages = new Map((await listPages()).map(({ _id, title }) => [fold(title), _id]));
  const oldPictures = await db.selectFrom("old_pictures").selectAll().execute();
  const wantedBefore = new Set(
    oldPictures.map(({ kind, item_id, use, address }) => [kind, item_id, use, address].join()),
  );
  const copies = new Map(
    oldPictures.flatMap(({ use, address, copy }) =>
      use === "article" && copy && fileOfOwnPicture(copy) ? [[address, copy]] : [],
    ),
  );

  const reports = new Map<number, PostReport>();
  const rows: PostRow[] = [];
  const rowOfGame = new GameIndex<PostRow>();
  const rowOfKnown = new Map<string, PostRow>();
  /** Each is a page of a `Step`, as JSON. */
  const pages: Buffer[] = [];
  const redirects: NonNullable<Step["redirects"]> = [];
  const totals = { newPages: 0, changedPages: 0, pictures: 0, addresses: 0 };
  /** Each category of the file, and the kinds of posts that are in it. */
  const terms = new Map<string, Term & { hasGames?: boolean; hasPages?: boolean }>();

  /** Takes those of the addresses that are free, and tells the report of one that leads elsewhere. */
  function claim(addresses: string[], own: NamedTarget, room = MAX_OLD_ADDRESSES, report?: PostReport) {
    return usableAsOld(addresses)
      .filter((address) => {
        const holder = holders.get(fold(address));
        if (!holder) holders.set(fold(address), own);
        else if (report && (holder.kind !== own.kind || holder.id !== own.id))
          report.why += ` ${address} adresi zaten "${holder.name}" sayfasına gidiyor.`;
        return !holder;
      })
      .slice(0, Math.max(0, room));
  }

  /** Pictures that were copied before are taken from our uploads. */
  function textsOf(post: Post, article = String(post.article)) {
    const seo = (text: string) => text.replaceAll(SITE_NAME, siteName);
    return {
      article: article.replace(/(?<=\]\()https?:[^)]+/g, (address) => copies.get(address) ?? address),
      description: post.description,
      seoTitle: within(MAX_NAME_CHARS, seo(post.seoTitle)),
      seoDescription: seo(post.seoDescription),
    };
  }
  const picturesOf = (addresses: string[]) =>
    addresses
      .filter((address) => !copies.has(address))
      .map((address) => ({ use: "article" as const, address }));

  /** Those of the texts that an item is to get. */
  const toTake = (texts: Partial<Record<(typeof TEXTS)[number], string>>, stored: typeof texts = {}) =>
    Object.fromEntries(
      Object.entries(texts).filter(([name, text]) => text && (update || !Reflect.get(stored, name))),
    );

  async function planGame(post: Post, report: PostReport, earlier?: Target) {
    const name = gameNameOf(post);
    const gameId = earlier?.kind === "game" ? earlier.id : known.find(name);
    const game = gameId === undefined ? undefined : await getGame(gameId, { withHidden: true });
    const title = game?.title ?? name.title;
    const first = gameId === undefined ? rowOfGame.find(name) : rowOfKnown.get(gameId);
    const row: PostRow = first ?? {
      at: post.at,
      gameId,
      pictures: [],
      cells: { title, oldAddresses: [], categories: [] },
    };
    const { cells } = row;
    if (!first) {
      rows.push(row);
      if (gameId === undefined) rowOfGame.add(name, row);
      else rowOfKnown.set(gameId, row);
    }
    if (first)
      report.why += ` Dosyada "${cells.title}" için başka bir yazı da var; ikisinin adresi de yönlenir.`;
    else
      report.why += game
        ? ` Kayıtlı "${title}" oyunu eksiklerini buradan alır.`
        : ` "${title}" adıyla eklenir.`;

    const own = { kind: "game" as const, id: gameId ?? `\n${cells.title}`, name: String(cells.title) };
    const addresses = cells.oldAddresses as string[];
    const room = MAX_OLD_ADDRESSES - addresses.length - (game?.oldAddresses.length ?? 0);
    addresses.push(
      ...claim(
        [...post.addresses, ...String(post.cells?.oldAddresses ?? "").split(/[\n|]/)],
        own,
        room,
        report,
      ),
    );
    if (!game && !first) {
      // A frame on the old site would die with it.
      const isInCatalogue = findEntryOf(title, post.frame) !== undefined;
      if (post.isFrameOnOldSite && !isInCatalogue)
        report.why += " Oyun eski sitenin sunucusunda duruyor; o kapanınca açılmaz.";
      const iframeUrl = post.isFrameOnOldSite && isInCatalogue ? "" : post.frame;
      const hasCover = isInCatalogue || name.symbol || coverOfEmbed(post.frame);
      // Without any, the portal draws a placeholder until a file of that name is there.
      const coverUrl =
        hasCover || !iframeUrl ? "" : post.picture || post.pictures[0] || `/images/${slugify(title)}.webp`;
      Object.assign(cells, { iframeUrl, coverUrl, isHidden: Boolean(post.hiddenBecause) });
    }

    // Nothing that wasn't published gets onto a page that is.
    const isWithheld = Boolean(post.hiddenBecause) && !(game ?? cells).isHidden;
    const texts = textsOf(post);
    const taken = isWithheld
      ? {}
      : Object.fromEntries(Object.entries(toTake(texts, game)).filter(([name]) => !cells[name as "article"]));
    if (texts.article && !taken.article && texts.article !== game?.article)
      report.why += ` ${isWithheld ? `Yayında olmadığı için (${post.hiddenBecause})` : "Oyunun yazısı olduğu için"} metni alınmaz; kalsın isterseniz "Sayfa"yı seçin.`;
    else if (post.hiddenBecause && !isWithheld) report.why += ` Gizli kalır (${post.hiddenBecause}).`;
    if (isWithheld) return;
    const ownColumns = game && !update ? {} : { ...post.cells, oldAddresses: addresses };
    Object.assign(cells, taken, taken.article && { article: Buffer.from(taken.article) }, ownColumns);
    (cells.categories as string[]).push(...noteTerms(post, "hasGames"));

    if (taken.article) row.pictures.push(...picturesOf(post.pictures));
    const cover =
      post.picture || (post.pictures.includes(String(cells.coverUrl)) ? String(cells.coverUrl) : "");
    const wantsCover =
      !post.cells?.coverUrl &&
      (!game || isProvidersCover(game.coverUrl)) &&
      !row.pictures.some(({ use }) => use === "cover");
    if (cover && wantsCover) row.pictures.push({ use: "cover", address: cover });
    row.pictures = row.pictures.filter(
      ({ use, address }) => !wantedBefore.has(["game", gameId, use, address].join()),
    );
  }

  /** Returns the names of its real categories. */
  function noteTerms({ categories }: Post, kind: "hasGames" | "hasPages") {
    return categories.flatMap((term) => {
      const name = within(60, term.name.replace(/\s*[,;|]\s*/g, " "));
      const isReal = !NO_CATEGORY.test(fold(name));
      terms.set(fold(name), { ...term, ...terms.get(fold(name)), name, [kind]: isReal });
      return isReal ? name : [];
    });
  }

  async function planPage(post: Post, report: PostReport, earlier?: Target) {
    const title = post.title || "Başlıksız yazı";
    const id = earlier?.kind === "page" ? earlier.id : storedPages.get(fold(title));
    // Another post may have the same title.
    storedPages.delete(fold(title));
    const stored = id === undefined ? undefined : await getPage(id);
    // A page has no cover, so its featured picture opens it.
    const opening =
      post.picture && !String(post.article).includes(post.picture.replace(/\.\w+$/, ""))
        ? [post.picture]
        : [];
    const { description, ...texts } = textsOf(
      post,
      [...opening.map((address) => `![](${address})`), post.article].join("\n\n").trim(),
    );
    texts.seoDescription ||= within(300, description.replace(/\s+/g, " "));
    const isWithheld = Boolean(post.hiddenBecause) && stored?.isHidden === false;
    const fields = parseNewPage({
      title,
      isHidden: Boolean(post.hiddenBecause),
      ...toTake(isWithheld ? {} : texts, stored),
    });
    const changes = stored
      ? differences(stored, { ...fields, title: undefined, isHidden: undefined })
      : fields;
    const addresses = claim(
      post.addresses,
      { kind: "page", id: id ?? `\n${post.at}`, name: title },
      MAX_OLD_ADDRESSES - (stored?.oldAddresses.length ?? 0),
      report,
    );
    noteTerms(post, "hasPages");
    if (stored) report.why += ` Kayıtlı "${stored.title}" sayfası eksiklerini buradan alır.`;
    else if (post.hiddenBecause) report.why += ` Gizli kalır (${post.hiddenBecause}).`;
    if (Object.keys(changes).length + addresses.length === 0) return;
    const pictures = changes.article ? picturesOf([...opening, ...post.pictures]) : [];
    pages.push(
      Buffer.from(JSON.stringify({ id, fields: changes, createdAt: post.createdAt, addresses, pictures })),
    );
    totals[stored ? "changedPages" : "newPages"]++;
    totals.pictures += pictures.length;
    totals.addresses += addresses.length;
  }

  /** By its link. Its number counts only with its title, since another site's posts have the same numbers. */
  function earlierOf({ addresses, title }: Post) {
    const [link, ...others] = usableAsOld(addresses).map((address) => storedHolders.get(fold(address)));
    return link ?? others.find((holder) => holder && fold(holder.name) === fold(title));
  }
  const storedHolders = new Map(holders);
  for (const post of posts) storedPages.delete(fold(earlierOf(post)?.name ?? ""));

  for (const post of inOrder(posts)) {
    const earlier = earlierOf(post);
    const { fixedPage, ...decision } = decide(post, { gamesBy, known, earlier, chosen: choices[post.at] });
    const report: PostReport = { at: post.at, title: post.title, ...decision };
    reports.set(post.at, report);
    try {
      if (decision.becomes === "game") await planGame(post, report, earlier);
      if (decision.becomes === "page") await planPage(post, report, earlier);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      report.fault = error.message;
    }
    if (fixedPage) redirect({ kind: "fixed", id: fixedPage, name: post.title }, post.addresses);
  }

  function redirect(target: NamedTarget, wanted: string[]) {
    const addresses = claim(wanted, target, target.kind === "fixed" ? Infinity : MAX_OLD_ADDRESSES);
    if (addresses.length > 0) redirects.push({ ...target, addresses });
    totals.addresses += addresses.length;
  }

  /** After the games are planned. A category of pages leads to their list, and "Genel" or an empty one to the home page. */
  function redirectTerms(slugOf: (name: string) => string | undefined) {
    for (const { name, addresses, hasGames, hasPages } of terms.values()) {
      const slug = hasGames ? slugOf(name) : undefined;
      redirect(
        slug
          ? { kind: "category", id: slug, name }
          : { kind: "fixed", id: hasPages ? "pages" : "home", name },
        addresses,
      );
    }
    redirect({ kind: "fixed", id: "home", name: FIXED_PAGES.home }, categoryAddresses);
  }
  return { rows, reports, pages, redirects, totals, redirectTerms };
}
