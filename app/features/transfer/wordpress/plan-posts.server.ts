// Plans a file of posts: the rows of its games, and the steps for its pages and for its other addresses.
import { looseKeyOf } from "~/features/catalogue/titles";
import type { GameIndex } from "~/features/games/known.server";
import type { NamedTarget } from "~/features/redirects/old-addresses.server";
import { canBeCopied, pictureKeyOf } from "~/features/redirects/old-pictures.server";
import { MAX_OLD_ADDRESSES, usableAsOld } from "~/features/redirects/spelling.server";
import { AppError } from "~/lib/http/errors";
import { FIXED_PAGES, type FixedPage } from "~/lib/http/paths";
import { chunksOf } from "~/lib/runtime/chunks";
import { newStep, type OldPicture, type Step } from "../steps.server";
import { decide, gameNameOf } from "./decide.server";
import { categoryNameOf, isRealCategory, startMove } from "./move.server";
import { planGames } from "./plan-games.server";
import { hiddenPageOf, planPages } from "./plan-pages.server";
import { planTermTexts } from "./plan-terms.server";
import type { Choice, Choices, Post, PostReport, Term, WordPressFile } from "./post";

/** Posts have long articles, and visitors wait while a step is stored. */
export const POSTS_PER_STEP = 40;

const isNamedOtherwise = (post: Post) => looseKeyOf(post.title) !== looseKeyOf(gameNameOf(post).title);

const rankOfStatus = ({ hiddenBecause, publishAt }: Post) => (!hiddenBecause ? 0 : publishAt ? 2 : 4);

/** The first post about a game gives it its texts: a published or else a scheduled one, then one that has the game's name, then the newest. */
const inOrder = (posts: Post[]) =>
  posts
    .map((post) => ({ post, rank: rankOfStatus(post) + Number(isNamedOtherwise(post)) }))
    .sort((a, b) => a.rank - b.rank || (b.post.createdAt ?? 0) - (a.post.createdAt ?? 0))
    .map(({ post }) => post);

const fixed = (id: FixedPage) => ({ kind: "fixed" as const, id, name: FIXED_PAGES[id] });

/** The file's categories. A table names a category anew in each row, and its posts are given the first of those. */
function termsOf({ posts, terms }: WordPressFile) {
  if (terms) return terms;
  const byAddress = new Map<string, Term>();
  const first = (term: Term) =>
    byAddress.get(String(term.addresses)) ?? (byAddress.set(String(term.addresses), term) && term);
  for (const post of posts) post.categories = post.categories.map(first);
  return [...byAddress.values()];
}

/** Rows that only say what has been done are small. */
const ROWS_PER_STEP = 2000;

export async function planPosts(
  file: WordPressFile,
  known: GameIndex<string>,
  { update, choices = {} }: { update: boolean; choices?: Choices },
) {
  const terms = termsOf(file);
  const move = await startMove(file, terms, update);
  const { memory } = move;
  const games = planGames(move, known);
  const pages = await planPages(move);
  const reports = new Map<Post, PostReport>();
  /** The posts that are imported, or that the operator has chosen to skip. */
  const handled: Post[] = [];
  const withTextLeft: Post[] = [];
  const totals = { newPages: 0, changedPages: 0, pictures: 0, addresses: 0 };
  const steps: Buffer[] = [];
  let step = newStep();

  function endStep() {
    if (Object.values(step).some((list) => list.length > 0)) steps.push(Buffer.from(JSON.stringify(step)));
    step = newStep();
  }

  function redirect(target: NamedTarget, wanted: string[]) {
    const addresses = move.claim(wanted, target, target.kind === "fixed" ? Infinity : MAX_OLD_ADDRESSES);
    if (addresses.length > 0) step.redirects.push({ ...target, addresses });
    totals.addresses += addresses.length;
  }

  const countPictures = (pictures: OldPicture[]) => (totals.pictures += pictures.filter(canBeCopied).length);

  function addPage(page: Step["pages"][number]) {
    totals[page.id ? "changedPages" : "newPages"]++;
    countPictures(page.pictures);
    totals.addresses += page.addresses.length;
    if (step.pages.push(page) === POSTS_PER_STEP) endStep();
  }

  function absenceOf(post: Post, earlier?: NamedTarget) {
    const became = memory.became(post);
    if (became === "skip") return "skipped";
    const isHere = earlier ?? (became === "game" ? known.find(gameNameOf(post)) : pages.hasTitle(post));
    return became && !isHere ? "deleted" : undefined;
  }

  async function planPost(post: Post) {
    const earlier = move.earlierOf(post);
    const absence = absenceOf(post, earlier);
    const chosen = choices[post.at];
    const { fixedPage, ...decision } = decide(post, {
      gamesBy: file.gamesBy,
      known,
      earlier,
      absence,
      chosen,
    });
    const { becomes } = decision;
    const report: PostReport = { at: post.at, title: post.title, ...decision };
    reports.set(post, report);
    if (becomes !== "skip" || (chosen === "skip" && !earlier && !absence)) handled.push(post);
    if (becomes !== "skip" && !absence && move.isDone(post, becomes)) {
      report.why = "Daha önce aktarıldı ve o günden beri eski sitede değişmedi.";
      report.isDone = true;
      return;
    }
    if (fixedPage) redirect(fixed(fixedPage), move.spelledOf(post));
    if (becomes === "skip") return;

    report.why = [report.why, ...move.lossesOf(post)].join(" ");
    if (becomes === "page" && !fixedPage) return (await pages.add(post, report, earlier)).forEach(addPage);
    const isTextLeft = fixedPage ? !memory.isTextPlaced(post) : await games.add(post, report, earlier);
    if (isTextLeft) withTextLeft.push(post);
  }

  const unlessFaulty = (post: Post, plan: (post: Post) => Promise<void>) =>
    plan(post).catch((error: unknown) => {
      if (!(error instanceof AppError)) throw error;
      (reports.get(post) as PostReport).fault = error.message;
    });

  for (const post of inOrder(file.posts)) await unlessFaulty(post, planPost);

  /** Returns what the preview says of the categories' texts. */
  async function planTerms(slugOf: (name: string) => string | undefined) {
    const termsOfPosts = (becomes: Choice) =>
      new Set([...reports].flatMap(([post, report]) => (report.becomes === becomes ? post.categories : [])));
    const ofGames = termsOfPosts("game");
    const ofPages = termsOfPosts("page");
    const notes: string[] = [];
    const withTexts = new Set<string | undefined>();
    const leads = { pages: [] as string[], home: [] as string[] };
    for (const term of terms) {
      const name = categoryNameOf(term);
      const isReal = isRealCategory(term);
      const slug = isReal && ofGames.has(term) ? slugOf(name) : undefined;
      const became = slug ? "category" : "redirect";
      if (move.isDone(term, became) || (!slug && memory.became(term) === "category")) continue;
      step.remembered.push(...memory.toRemember(term, became));
      if (slug) redirect({ kind: "category", id: slug, name }, move.spelledOf(term));
      // A category of pages leads to their list, and "Genel" or an empty one to the home page.
      else leads[isReal && ofPages.has(term) ? "pages" : "home"].push(...move.spelledOf(term));

      const { category, page, note } = (await planTermTexts(move, term, slug, withTexts.has(slug))) ?? {};
      if (category) {
        withTexts.add(slug);
        step.categoryTexts.push(category);
        countPictures(category.pictures);
      }
      if (page) addPage(page);
      if (note) notes.push(note);
    }
    redirect(fixed("pages"), leads.pages);
    redirect(fixed("home"), leads.home);
    endStep();
    return notes;
  }

  function addSteps<Row>(rows: Row[], put: (some: Row[]) => void) {
    for (const some of chunksOf(rows, ROWS_PER_STEP)) {
      put(some);
      endStep();
    }
  }

  /** Call it once the games' rows are planned, with the slugs that their categories have then, and the rows' faults. */
  async function finish(
    slugOf: (name: string) => string | undefined,
    faults: Map<number, string | undefined>,
  ) {
    for (const report of reports.values())
      report.fault ??= faults.get(games.rowAt.get(report.at) ?? report.at);
    for (const post of withTextLeft)
      if (!reports.get(post)?.fault)
        await unlessFaulty(post, async () => addPage(hiddenPageOf(move, post.title, post)));
    const notes = await planTerms(slugOf);
    for (const { cells, pictures } of games.rows) {
      totals.addresses += cells.oldAddresses.length;
      countPictures(pictures);
    }
    const picturePages = (file.attachments ?? [])
      .filter(({ address }) => move.hasPicture(address))
      .flatMap(({ address, pages }) =>
        usableAsOld(pages).map((page): [string, string] => [page, pictureKeyOf(address)]),
      );
    addSteps(picturePages, (some) => (step.picturePages = some));
    const remembered = handled.flatMap((post) => {
      const { becomes, fault } = reports.get(post) as PostReport;
      return fault ? [] : memory.toRemember(post, becomes);
    });
    addSteps(remembered, (some) => (step.remembered = some));
    return { steps, moving: { ...totals, notes, posts: [...reports.values()] } };
  }
  return { rows: games.rows, finish };
}
