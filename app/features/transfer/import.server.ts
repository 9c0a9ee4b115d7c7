import { createHash } from "node:crypto";
import type { Game } from "~/features/games/game";
import { findGamesByKeys } from "~/features/games/many-games.server";
import type { Actor } from "~/features/history/history";
import { chunksOf } from "~/lib/chunks";
import { AppError, fieldError } from "~/lib/errors";
import { fold } from "~/lib/fold";
import { formatNumber } from "~/lib/format";
import { log } from "~/lib/log.server";
import { changesOf, newGameOf, titleOf } from "./row.server";
import { importSteps, type Step } from "./steps.server";
import {
  COLUMN_LABELS,
  OUTCOMES,
  TRANSFER_MESSAGES,
  type Column,
  type GameFile,
  type Outcome,
  type Row,
  type RowReport,
} from "./transfer";

const ROWS_PER_STEP = 500;

export interface ImportPlan {
  rows: Record<Outcome, RowReport[]>;
  counts: Record<Outcome, number>;
  /** For `importSteps`. */
  steps: Buffer[];
  /** Differs between two plans of one file if they add other games or replace other values. */
  mark: string;
}

export const byOutcome = <Value>(valueOf: (outcome: Outcome) => Value) =>
  Object.fromEntries(OUTCOMES.map((outcome) => [outcome, valueOf(outcome)])) as Record<Outcome, Value>;

/** Works out what importing the file would do, and changes nothing. */
export async function planImport(file: GameFile, { update }: { update: boolean }): Promise<ImportPlan> {
  const rows = byOutcome((): RowReport[] => []);
  const steps: Buffer[] = [];
  const step: Step = { additions: [], changes: [] };
  const mark = createHash("sha1");
  const firstRowOf = new Map<string, number>();

  function planRow({ cells, fault }: Row, title: string, key: string, game?: Game): [Outcome, string?] {
    if (fault) return ["bad", fault];
    const first = firstRowOf.get(key);
    if (first) return ["repeated", String(first)];
    if (!game) {
      step.additions.push(newGameOf(cells, title));
      mark.update(key);
      return ["added"];
    }
    if (!update) return ["known"];
    const changes = changesOf(cells, game);
    const labels = Object.keys(changes).map((column) => COLUMN_LABELS[column as Column]);
    if (labels.length === 0) return ["unchanged"];
    step.changes.push({ id: game._id, fields: changes });
    mark.update(JSON.stringify(game, ["_id", ...Object.keys(changes)]));
    return ["updated", labels.join(", ")];
  }

  for (const chunk of chunksOf(file.rows, ROWS_PER_STEP)) {
    const named = chunk.map((row) => {
      const title = titleOf(row.cells);
      return { row, title, key: fold(title) };
    });
    const games = await findGamesByKeys(named.map(({ key }) => key));
    for (const { row, title, key } of named) {
      try {
        const [outcome, detail] = planRow(row, title, key, games.get(key));
        rows[outcome].push({ at: row.at, title, detail });
        if (outcome !== "bad" && outcome !== "repeated") firstRowOf.set(key, row.at);
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
        rows.bad.push({ at: row.at, title, detail: error.message });
      }
    }
    if (step.additions.length + step.changes.length > 0) steps.push(Buffer.from(JSON.stringify(step)));
    step.additions.length = step.changes.length = 0;
  }
  return { rows, counts: byOutcome((outcome) => rows[outcome].length), steps, mark: mark.digest("hex") };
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
