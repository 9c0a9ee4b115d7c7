import { createHash } from "node:crypto";
import { GAME_FIELDS, type GameFields } from "~/features/games/game";
import { findGamesBy, withArticles } from "~/features/games/games.server";
import { loadKnownGames } from "~/features/games/known.server";
import { GAME_MESSAGES } from "~/features/games/messages";
import { loadProviderSpeller } from "~/features/games/providers.server";
import type { StoredGame } from "~/features/games/store.server";
import type { Actor } from "~/features/history/history";
import { wordsOf } from "~/features/items/words";
import { findHolders, takenAddressError, type NamedTarget } from "~/features/redirects/old-addresses.server";
import { AppError, fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { describeValue, formatNumber } from "~/lib/input/format";
import { chunksOf } from "~/lib/runtime/chunks";
import { log } from "~/lib/runtime/log.server";
import { sum } from "~/lib/sum";
import { COLUMN_LABELS, type Cells, type Column } from "./columns";
import { planCategories } from "./plan-categories.server";
import {
  categoryNamesOf,
  changesOf,
  idOf,
  losesFrame,
  newGameOf,
  symbolInRow,
  titleOf,
  typedTitleOf,
  withProviderSpelled,
} from "./row.server";
import { fingerprintsOf, importSteps, newStep } from "./steps.server";
import {
  OUTCOMES,
  SAMPLE_ROWS,
  TRANSFER_MESSAGES,
  type GameFile,
  type Outcome,
  type Row,
  type RowReport,
} from "./transfer";
import { offerOwnFrames, withFrames } from "./wordpress/choose-frames.server";
import type { FrameChoices } from "./wordpress/frames";
import type { PostRow } from "./wordpress/plan-games.server";
import { planPosts, POSTS_PER_STEP } from "./wordpress/plan-posts.server";
import type { Choices } from "./wordpress/post";

const ROWS_PER_STEP = 500;

type GivenRow = Row & Partial<Pick<PostRow, "gameId" | "pictures">>;

export type ImportPlan = Awaited<ReturnType<typeof planImport>>;

export const byOutcome = <Value>(valueOf: (outcome: Outcome) => Value) =>
  Object.fromEntries(OUTCOMES.map((outcome) => [outcome, valueOf(outcome)])) as Record<Outcome, Value>;

const SHOWN_CHARS = 100;

/** Two long texts are shown from a little before their first difference. */
function shortened(from: string, to: string) {
  let same = 0;
  while (same < from.length && from[same] === to[same]) same++;
  const start = same > SHOWN_CHARS * 0.8 ? same - SHOWN_CHARS / 4 : 0;
  const cut = (text: string) =>
    `${start > 0 ? "…" : ""}${text.slice(start, start + SHOWN_CHARS).toWellFormed()}${text.length > start + SHOWN_CHARS ? "…" : ""}`;
  return { from: cut(from), to: cut(to) };
}

/** Works out what importing the file would do, and changes nothing. */
export async function planImport(
  file: GameFile,
  options: { update: boolean; choices?: Choices } & FrameChoices,
) {
  const known = await loadKnownGames();
  const framed = file.wordpress && withFrames(file.wordpress, options);
  const fromPosts = framed && (await planPosts(framed.file, known, options));
  const given = fromPosts?.rows ?? file.rows;
  const update = options.update || Boolean(fromPosts);
  const rows = byOutcome((): RowReport[] => []);
  const steps: Buffer[] = [];
  let step = newStep();
  const newCategories: string[] = [];
  let differing = 0;
  const checksum = createHash("sha1");
  /** The rows whose address gives way to the provider's, or to the one that the game has. */
  const framesLeftOut: number[] = [];
  /** By the folded title, so that two rows are two games whenever the panel's form would accept both. */
  const firstRowOf = new Map<string, number>();
  const firstRowOfKnown = new Map<string, number>();
  const categories = await planCategories();
  const spellProvider = await loadProviderSpeller();
  /** The old addresses that earlier rows have taken, folded. */
  const oldAddresses = new Map<string, NamedTarget>();

  function describeChanges(game: StoredGame, changes: Partial<GameFields>) {
    const words = wordsOf(GAME_FIELDS, { nameOfId: categories.nameOf });
    const inWords = (name: string, fields: object) => describeValue(words, name, Reflect.get(fields, name));
    return Object.keys(changes).map((name) => ({
      label: COLUMN_LABELS[name as Column],
      ...shortened(inWords(name, game), inWords(name, changes)),
    }));
  }

  /** The cells with the site's provider and its categories' slugs, and the categories that they would add. */
  function inSiteTerms(typed: Cells) {
    const cells = withProviderSpelled(typed, spellProvider);
    const { slugs, added } = categories.resolve(categoryNamesOf(cells));
    return {
      added,
      cells:
        typeof cells.categories !== "string" && slugs.length === 0 ? cells : { ...cells, categories: slugs },
    };
  }

  /** Whether a skipped row would change its game. A row that would be refused counts as different. */
  function differs(cells: Cells, game: StoredGame) {
    try {
      return Object.keys(changesOf(inSiteTerms(cells).cells, game)).length > 0;
    } catch (error) {
      if (error instanceof AppError) return true;
      throw error;
    }
  }

  /** `namesake` is the game that has the row's title now, which is another one if the row renames its game to it. */
  async function planRow(
    { at, cells: typed, fault, pictures = [] }: GivenRow,
    title: string,
    listed?: StoredGame,
    namesake?: string,
  ): Promise<[Outcome, Partial<RowReport>?]> {
    const [game] = listed && typed.article !== undefined ? await withArticles([listed]) : [listed];
    if (fault) return ["bad", { detail: fault }];
    const key = fold(title);
    const first = (game && firstRowOfKnown.get(game._id)) ?? firstRowOf.get(key);
    if (first) return ["repeated", { detail: String(first) }];

    if (game && !update) {
      if (differs(typed, game)) differing++;
      return ["known"];
    }
    const { cells, added } = inSiteTerms(typed);
    const fields = game ? changesOf(cells, game) : newGameOf(cells, title);
    if (losesFrame(cells, title, game)) framesLeftOut.push(at);
    if (Object.keys(fields).length + pictures.length === 0) return ["unchanged"];
    if (fields.title && namesake && namesake !== game?._id)
      return ["bad", { detail: GAME_MESSAGES.titleTaken }];
    // A new game has no id yet, so its title stands in. No id has a line break.
    const own = { kind: "game", id: game?._id ?? `\n${key}`, name: title } as const;
    const addresses = fields.oldAddresses ?? [];
    const holders = addresses.length > 0 ? await findHolders(addresses) : undefined;
    for (const address of addresses) {
      const holder = oldAddresses.get(fold(address)) ?? holders?.get(fold(address));
      const error = takenAddressError(address, holder, own);
      if (error) throw error;
    }

    for (const address of addresses) oldAddresses.set(fold(address), own);
    for (const category of added) {
      categories.add(category);
      step.categories.push(category);
      newCategories.push(category.name);
    }
    step.pictures.push(...pictures.map((picture) => ({ ...picture, title })));
    if (!game) {
      step.additions.push({ ...(fields as GameFields), formerId: idOf(cells) || undefined });
      checksum.update(`${key}\n${fields.iframeUrl}`);
      return ["added"];
    }
    step.changes.push({ id: game._id, fields, planned: fingerprintsOf(game, Object.keys(fields)) });
    checksum.update(JSON.stringify(game, ["_id", ...Object.keys(fields)]));
    return ["updated", rows.updated.length < SAMPLE_ROWS ? { changes: describeChanges(game, fields) } : {}];
  }

  const namedInFile = new Set(
    given.flatMap(({ cells }) => [
      idOf(cells),
      known.findExactly(typedTitleOf(cells)) ?? known.findExactly(titleOf(cells)),
    ]),
  );
  for (const chunk of chunksOf<GivenRow>(given, fromPosts ? POSTS_PER_STEP : ROWS_PER_STEP)) {
    const named = chunk.map((row) => {
      const title = titleOf(row.cells);
      const id = idOf(row.cells);
      // A game may be stored under the title just as the file has it.
      const namesake = known.findExactly(typedTitleOf(row.cells)) ?? known.findExactly(title);
      const symbol = symbolInRow(row.cells);
      const found = known.find({ title, symbol });
      // A game that another row names is not this row's, however alike they are.
      const alike = found === namesake || !namedInFile.has(found) ? found : undefined;
      const ids = id ? [id, namesake, alike] : [row.gameId, symbol ? alike : namesake, alike, namesake];
      return { row, title, namesake, ids };
    });
    const byId = await findGamesBy(
      "id",
      named.flatMap(({ ids }) => ids.filter((id) => id !== undefined)),
    );
    for (const { row, title: typed, namesake, ids } of named) {
      // Nor is a game that it only resembles, once an earlier row has taken that.
      const isFree = (id = "") =>
        !firstRowOfKnown.has(id) || [idOf(row.cells), row.gameId, namesake].includes(id);
      const game = ids
        .filter(isFree)
        .map((id) => byId.get(id ?? ""))
        .find(Boolean);
      const title = typed || (game?.title ?? "");
      try {
        const [outcome, report] = await planRow(row, title, game, namesake);
        rows[outcome].push({ at: row.at, title, ...report });
        if (outcome === "bad" || outcome === "repeated") continue;
        firstRowOf.set(fold(title), row.at);
        if (game) firstRowOfKnown.set(game._id, row.at);
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
        rows.bad.push({ at: row.at, title, detail: error.message });
      }
    }
    if (step.additions.length + step.changes.length > 0) steps.push(Buffer.from(JSON.stringify(step)));
    step = newStep();
  }
  const faults = new Map(rows.bad.map(({ at, detail }) => [at, detail]));
  const { moving, steps: later = [] } = (await fromPosts?.finish(categories.find, faults)) ?? {};
  if (moving)
    rows.bad = moving.posts.flatMap(({ at, title, fault }) => (fault ? { at, title, detail: fault } : []));
  return {
    moving,
    fields: framed?.fields ?? [],
    ownFrames: offerOwnFrames(framed?.file.posts ?? [], rows.added),
    framesLeftOut,
    rows,
    counts: byOutcome((outcome) => rows[outcome].length),
    steps: [...steps, ...later],
    /** Differs between two plans of one file if they add other games or replace other values. */
    checksum: checksum.digest("hex"),
    newCategories,
    differing,
  };
}

export const skippedPostsOf = ({ moving }: ImportPlan) =>
  moving?.posts.filter(({ becomes, isDone }) => becomes === "skip" || isDone).length ?? 0;

/** Stores all of the plan or none of it. The new games are listed first, in the file's order. */
export async function applyImport(actor: Actor, plan: ImportPlan, { skipBad }: { skipBad: boolean }) {
  const { counts, steps, moving } = plan;
  const { bad } = counts;
  if (bad > 0 && !skipBad) {
    const remedy = `Dosyayı düzeltin ya da "${TRANSFER_MESSAGES.skipBad}" kutusunu işaretleyin.`;
    throw fieldError("skipBad", `${formatNumber(bad)} satır hatalı. ${remedy}`);
  }
  const { added, updated } = await importSteps(actor, steps);
  const total = sum(Object.values(counts));
  const skipped = total - added - updated - bad + skippedPostsOf(plan);
  const pages = moving && moving.newPages + moving.changedPages;
  const result = { added, updated, skipped, bad, ...(moving && { pages }) };
  log.info(result, "games imported");
  return result;
}
