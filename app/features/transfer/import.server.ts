import { createHash } from "node:crypto";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Game } from "~/features/games/game";
import { toNewRow } from "~/features/games/games.server";
import {
  changeManyGames,
  findGamesByKeys,
  insertManyGames,
  type GameChange,
  type NewRow,
} from "~/features/games/many-games.server";
import { change, onTask } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { chunksOf } from "~/lib/chunks";
import { AppError, fieldError } from "~/lib/errors";
import { fold } from "~/lib/fold";
import { formatNumber } from "~/lib/format";
import { log } from "~/lib/log.server";
import { changesOf, newGameOf, titleOf } from "./row.server";
import {
  COLUMN_LABELS,
  TRANSFER_MESSAGES,
  type Column,
  type GameFile,
  type Outcome,
  type Row,
  type RowReport,
} from "./transfer";

const ROWS_PER_TURN = 100;

export interface ImportPlan {
  rows: Record<Outcome, RowReport[]>;
  additions: NewRow[];
  changes: GameChange[];
  /** Differs between two plans of one file if they add other games or replace other values. */
  mark: string;
}

/** Works out what importing the file would do, and changes nothing. Visitors are served meanwhile. */
export async function planImport(file: GameFile, { update }: { update: boolean }) {
  const plan: ImportPlan = {
    rows: { bad: [], added: [], updated: [], known: [], unchanged: [], repeated: [] },
    additions: [],
    changes: [],
    mark: "",
  };
  const mark = createHash("sha1");
  const firstRowOf = new Map<string, number>();

  function planRow({ cells, fault }: Row, title: string, key: string, game?: Game): [Outcome, string?] {
    if (fault) return ["bad", fault];
    const first = firstRowOf.get(key);
    if (first) return ["repeated", String(first)];
    if (!game) {
      plan.additions.push(toNewRow(newGameOf(cells, title)));
      mark.update(key);
      return ["added"];
    }
    if (!update) return ["known"];
    const changes = changesOf(cells, game);
    const labels = Object.keys(changes).map((column) => COLUMN_LABELS[column as Column]);
    if (labels.length === 0) return ["unchanged"];
    plan.changes.push({ id: game._id, fields: changes });
    mark.update(JSON.stringify(game, ["_id", ...Object.keys(changes)]));
    return ["updated", labels.join(", ")];
  }

  for (const chunk of chunksOf(file.rows, ROWS_PER_TURN)) {
    await letOthersRun();
    const named = chunk.map((row) => {
      const title = titleOf(row.cells);
      return { row, title, key: fold(title) };
    });
    const games = await findGamesByKeys(named.map(({ key }) => key));
    for (const { row, title, key } of named) {
      try {
        const [outcome, detail] = planRow(row, title, key, games.get(key));
        plan.rows[outcome].push({ at: row.at, title, detail });
        if (outcome !== "bad" && outcome !== "repeated") firstRowOf.set(key, row.at);
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
        plan.rows.bad.push({ at: row.at, title, detail: error.message });
      }
    }
  }
  return { ...plan, mark: mark.digest("hex") };
}

/** Stores all of the plan or none of it. The new games are listed first, in the file's order. */
export async function applyImport(
  actor: Actor,
  { rows, additions, changes }: ImportPlan,
  { skipBad }: { skipBad: boolean },
) {
  const bad = rows.bad.length;
  if (bad > 0 && !skipBad) {
    const remedy = `Dosyayı düzeltin ya da "${TRANSFER_MESSAGES.skipBad}" kutusunu işaretleyin.`;
    throw fieldError("skipBad", `${formatNumber(bad)} satır hatalı. ${remedy}`);
  }
  const { added, updated } = await change(onTask(actor, "import"), async (transaction) => ({
    added: await insertManyGames(transaction, additions),
    updated: await changeManyGames(transaction, changes),
  }));
  const result = { added, updated, skipped: Object.values(rows).flat().length - added - updated - bad, bad };
  log.info(result, "games imported");
  return result;
}
