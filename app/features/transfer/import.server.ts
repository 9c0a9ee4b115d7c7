import { createHash } from "node:crypto";
import { gameWords } from "~/features/games/game";
import { GAME_MESSAGES } from "~/features/games/messages";
import { findGamesBy, withArticles } from "~/features/games/games.server";
import { findHolders, takenAddressError, type NamedTarget } from "~/features/redirects/old-addresses.server";
import type { GameFields } from "~/features/games/schema.server";
import type { StoredGame } from "~/features/games/store.server";
import type { Actor } from "~/features/history/history";
import { chunksOf } from "~/lib/runtime/chunks";
import { AppError, fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { describeValue, formatNumber } from "~/lib/input/format";
import { log } from "~/lib/runtime/log.server";
import { planCategories } from "./plan-categories.server";
import { categoryNamesOf, changesOf, idOf, newGameOf, titleOf, typedTitleOf } from "./row.server";
import { fingerprintsOf, importSteps, type Step } from "./steps.server";
import {
  COLUMN_LABELS,
  OUTCOMES,
  SAMPLE_ROWS,
  TRANSFER_MESSAGES,
  type Column,
  type GameFile,
  type Outcome,
  type Preview,
  type Row,
  type RowReport,
} from "./transfer";

const ROWS_PER_STEP = 500;

export interface ImportPlan extends Pick<Preview, "newCategories" | "skipsOldAddresses"> {
  rows: Record<Outcome, RowReport[]>;
  counts: Record<Outcome, number>;
  /** For `importSteps`. */
  steps: Buffer[];
  /** Differs between two plans of one file if they add other games or replace other values. */
  mark: string;
}

export const byOutcome = <Value>(valueOf: (outcome: Outcome) => Value) =>
  Object.fromEntries(OUTCOMES.map((outcome) => [outcome, valueOf(outcome)])) as Record<Outcome, Value>;

const SHOWN_CHARS = 100;

/** Two long texts are shown from a little before the place where they part. */
function shortened(from: string, to: string) {
  let same = 0;
  while (same < from.length && from[same] === to[same]) same++;
  const start = same > SHOWN_CHARS * 0.8 ? same - SHOWN_CHARS / 4 : 0;
  const cut = (text: string) =>
    `${start > 0 ? "…" : ""}${text.slice(start, start + SHOWN_CHARS).toWellFormed()}${text.length > start + SHOWN_CHARS ? "…" : ""}`;
  return { from: cut(from), to: cut(to) };
}

/** Works out what importing the file would do, and changes nothing. */
export async function planImport(file: GameFile, { update }: { update: boolean }): Promise<ImportPlan> {
  const rows = byOutcome((): RowReport[] => []);
  const steps: Buffer[] = [];
  let step: Step = { categories: [], additions: [], changes: [] };
  const notes = { newCategories: [] as string[], skipsOldAddresses: false };
  const mark = createHash("sha1");
  /** By folded title, and by id after a line break, which no title has. */
  const firstRowOf = new Map<string, number>();
  const categories = await planCategories();
  /** The old addresses that earlier rows have taken, folded. */
  const oldAddresses = new Map<string, NamedTarget>();

  function describeChanges(game: StoredGame, changes: Partial<GameFields>) {
    const inWords = (name: string, fields: Partial<GameFields>) =>
      describeValue(
        gameWords([]),
        name,
        name === "categories" ? fields.categories?.map(categories.nameOf) : Reflect.get(fields, name),
      );
    return Object.keys(changes).map((name) => ({
      label: COLUMN_LABELS[name as Column],
      ...shortened(inWords(name, game), inWords(name, changes)),
    }));
  }

  /** `namesake` is the game that has the row's title now, which is another one if the row renames its game to it. */
  async function planRow(
    { cells: typed, fault }: Row,
    title: string,
    listed?: StoredGame,
    namesake?: StoredGame,
  ): Promise<[Outcome, Partial<RowReport>?]> {
    const [game] = listed && update && typed.article !== undefined ? await withArticles([listed]) : [listed];
    if (fault) return ["bad", { detail: fault }];
    const key = fold(title);
    const first = firstRowOf.get(`\n${game?._id}`) ?? firstRowOf.get(key);
    if (first) return ["repeated", { detail: String(first) }];
    if (game && !update) {
      notes.skipsOldAddresses ||= Boolean(typed.oldAddresses) && game.oldAddresses.length === 0;
      return ["known"];
    }

    const { slugs, added } = categories.resolve(categoryNamesOf(typed));
    const cells =
      typeof typed.categories === "string" || slugs.length > 0 ? { ...typed, categories: slugs } : typed;
    const fields = game ? changesOf(cells, game) : newGameOf(cells, title);
    if (Object.keys(fields).length === 0) return ["unchanged"];
    if (fields.title && namesake && namesake._id !== game?._id)
      return ["bad", { detail: GAME_MESSAGES.titleTaken }];
    // A new game has no id yet, so its title stands in. No id has a line break.
    const own = { kind: "game", id: game?._id ?? `\n${key}`, name: title } as const;
    const addresses = fields.oldAddresses ?? [];
    const holders = addresses.length > 0 ? await findHolders(addresses) : undefined;
    for (const address of addresses) {
      const error = takenAddressError(
        address,
        oldAddresses.get(fold(address)) ?? holders?.get(fold(address)),
        own,
      );
      if (error) throw error;
    }

    for (const address of addresses) oldAddresses.set(fold(address), own);
    for (const category of added) {
      categories.add(category);
      step.categories.push(category);
      notes.newCategories.push(category.name);
    }
    if (!game) {
      step.additions.push({ ...(fields as GameFields), formerId: idOf(cells) || undefined });
      mark.update(key);
      return ["added"];
    }
    step.changes.push({ id: game._id, fields, planned: fingerprintsOf(game, Object.keys(fields)) });
    mark.update(JSON.stringify(game, ["_id", ...Object.keys(fields)]));
    return ["updated", rows.updated.length < SAMPLE_ROWS ? { changes: describeChanges(game, fields) } : {}];
  }

  for (const chunk of chunksOf(file.rows, ROWS_PER_STEP)) {
    // A game may be stored under the title just as the file has it.
    const named = chunk.map((row) => {
      const title = titleOf(row.cells);
      return { row, title, keys: [typedTitleOf(row.cells), title].map(fold) };
    });
    const byId = await findGamesBy(
      "id",
      chunk.map(({ cells }) => idOf(cells)),
    );
    const byKey = await findGamesBy(
      "title_key",
      named.flatMap(({ keys }) => keys),
    );
    for (const { row, title: typed, keys } of named) {
      const namesake = keys.map((key) => byKey.get(key)).find(Boolean);
      const game = byId.get(idOf(row.cells)) ?? namesake;
      const title = typed || (game?.title ?? "");
      try {
        const [outcome, report] = await planRow(row, title, game, namesake);
        rows[outcome].push({ at: row.at, title, ...report });
        if (outcome === "bad" || outcome === "repeated") continue;
        firstRowOf.set(fold(title), row.at);
        if (game) firstRowOf.set(`\n${game._id}`, row.at);
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
        rows.bad.push({ at: row.at, title, detail: error.message });
      }
    }
    if (step.additions.length + step.changes.length > 0) steps.push(Buffer.from(JSON.stringify(step)));
    step = { categories: [], additions: [], changes: [] };
  }
  return {
    rows,
    counts: byOutcome((outcome) => rows[outcome].length),
    steps,
    mark: mark.digest("hex"),
    ...notes,
  };
}

/** Stores all of the plan or none of it. The new games are listed first, in the file's order. */
export async function applyImport(
  actor: Actor,
  { counts, steps }: Pick<ImportPlan, "counts" | "steps">,
  { skipBad }: { skipBad: boolean },
) {
  const { bad } = counts;
  if (bad > 0 && !skipBad) {
    const remedy = `Dosyayı düzeltin ya da "${TRANSFER_MESSAGES.skipBad}" kutusunu işaretleyin.`;
    throw fieldError("skipBad", `${formatNumber(bad)} satır hatalı. ${remedy}`);
  }
  const { added, updated } = await importSteps(actor, steps);
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  const result = { added, updated, skipped: total - added - updated - bad, bad };
  log.info(result, "games imported");
  return result;
}
