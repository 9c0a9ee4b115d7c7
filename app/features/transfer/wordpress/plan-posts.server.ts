// Plans a file of posts: the rows of its games, and the steps for its pages and for its other addresses.
import { looseKeyOf } from "~/features/catalogue/titles";
import type { GameIndex } from "~/features/games/known.server";
import type { NamedTarget } from "~/features/redirects/old-addresses.server";
import { MAX_OLD_ADDRESSES } from "~/features/redirects/spelling.server";
import { AppError } from "~/lib/http/errors";
import { FIXED_PAGES, type FixedPage } from "~/lib/http/paths";
import { newStep } from "../steps.server";
import { decide, gameNameOf } from "./decide.server";
import { categoriesOf, startMove } from "./move.server";
import { planGames } from "./plan-games.server";
import { planPages } from "./plan-pages.server";
import type { Choices, Post, PostReport, WordPressFile } from "./post";

/** Posts have long articles, and visitors wait while a step is stored. */
export const POSTS_PER_STEP = 40;

const isNamedOtherwise = (post: Post) => looseKeyOf(post.title) !== looseKeyOf(gameNameOf(post).title);

/** The first post about a game gives it its texts: a published one, then one that has the game's name, then the newest. */
const inOrder = (posts: Post[]) =>
  posts
    .map((post) => ({ post, rank: (post.hiddenBecause ? 2 : 0) + Number(isNamedOtherwise(post)) }))
    .sort((a, b) => a.rank - b.rank || (b.post.createdAt ?? 0) - (a.post.createdAt ?? 0))
    .map(({ post }) => post);

const fixed = (id: FixedPage) => ({ kind: "fixed" as const, id, name: FIXED_PAGES[id] });

export async function planPosts(
  file: WordPressFile,
  known: GameIndex<string>,
  { update, choices = {} }: { update: boolean; choices?: Choices },
) {
  const move = await startMove(file, update);
  const games = planGames(move, known);
  const planPage = await planPages(move);
  const reports = new Map<Post, PostReport>();
  const totals = { newPages: 0, changedPages: 0, pictures: 0, addresses: 0 };
  const steps: Buffer[] = [];
  let step = newStep();

  function endStep() {
    if (step.pages.length + step.redirects.length > 0) steps.push(Buffer.from(JSON.stringify(step)));
    step = newStep();
  }

  function redirect(target: NamedTarget, wanted: string[]) {
    const addresses = move.claim(wanted, target, target.kind === "fixed" ? Infinity : MAX_OLD_ADDRESSES);
    if (addresses.length > 0) step.redirects.push({ ...target, addresses });
    totals.addresses += addresses.length;
  }

  for (const post of inOrder(file.posts)) {
    const earlier = move.earlierOf(post);
    const chosen = choices[post.at];
    const { fixedPage, ...decision } = decide(post, { gamesBy: file.gamesBy, known, earlier, chosen });
    const report: PostReport = { at: post.at, title: post.title, ...decision };
    reports.set(post, report);
    if (decision.becomes !== "skip") report.why = [report.why, ...post.losses].join(" ");
    if (fixedPage) redirect(fixed(fixedPage), post.addresses);
    if (decision.becomes === "game") await games.add(post, report, earlier);
    if (decision.becomes !== "page") continue;
    const page = await planPage(post, report, earlier).catch((error: unknown) => {
      if (!(error instanceof AppError)) throw error;
      report.fault = error.message;
    });
    if (!page) continue;
    totals[page.id ? "changedPages" : "newPages"]++;
    totals.pictures += page.pictures.length;
    totals.addresses += page.addresses.length;
    if (step.pages.push(page) === POSTS_PER_STEP) endStep();
  }

  /** Call it once the games' rows are planned, with the slugs that their categories have then. */
  function finish(slugOf: (name: string) => string | undefined) {
    const posts = [...reports.keys()];
    const termsOf = (becomes: string) =>
      posts.filter((post) => reports.get(post)?.becomes === becomes).flatMap(categoriesOf);
    for (const { name, addresses } of termsOf("game")) {
      const id = slugOf(name);
      if (id) redirect({ kind: "category", id, name }, addresses);
    }
    // A category of pages leads to their list, and "Genel" or an empty one to the home page.
    redirect(fixed("pages"), [...new Set(termsOf("page").flatMap(({ addresses }) => addresses))]);
    const others = posts.flatMap(({ categories }) => categories.flatMap(({ addresses }) => addresses));
    redirect(fixed("home"), [...new Set([...others, ...(file.categoryAddresses ?? [])])]);
    endStep();
    for (const { cells, pictures } of games.rows) {
      totals.addresses += cells.oldAddresses.length;
      totals.pictures += pictures.length;
    }
    return { steps, moving: { ...totals, posts: [...reports.values()] } };
  }
  return { rows: games.rows, finish };
}
