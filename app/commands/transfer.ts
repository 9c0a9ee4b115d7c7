import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { requestBackup } from "~/features/backups/bucket/progress.server";
import { COMMAND } from "~/features/history/history";
import { startCopyingPictures } from "~/features/jobs/copy-pictures.server";
import { countUncopied, listOnOldSite, listUncopied } from "~/features/jobs/old-site.server";
import { jobEnded, jobProgress, stopJob } from "~/features/jobs/runner.server";
import { canBeCopied } from "~/features/redirects/old-pictures.server";
import { exportGames } from "~/features/transfer/export.server";
import { FileFault } from "~/features/transfer/file-faults";
import { applyImport, planImport, skippedPostsOf, type ImportPlan } from "~/features/transfer/import.server";
import { readGameFile } from "~/features/transfer/read-file.server";
import { UnfinishedImport } from "~/features/transfer/steps.server";
import { MAX_EXPORT_BYTES, type GameFile, type RowReport } from "~/features/transfer/transfer";
import { CommandError } from "~/lib/http/errors";
import { log } from "~/lib/runtime/log.server";
import { settings } from "~/lib/runtime/settings.server";
import { openStore, requireDatabase, requireOwnUser } from "./store";

/** The system's own words for a file's error, without the code and the path. */
const causeOf = (error: NodeJS.ErrnoException) =>
  getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;

export async function exportToOutput(flags: Record<string, unknown>) {
  requireDatabase();
  await openStore();
  const file = flags.xlsx
    ? await (await import("~/features/transfer/write-workbook.server")).writeWorkbook()
    : exportGames();
  await pipeline(file, process.stdout).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` may stop early.
    if (error.code !== "EPIPE") throw new CommandError(`Can't write the export: ${causeOf(error)}.`);
  });
}

async function readFileAt(path: string) {
  // One byte past the limit is enough to refuse it, and a pipe has no size to ask for.
  const bytes = await buffer(createReadStream(path, { end: MAX_EXPORT_BYTES })).catch((error) => {
    throw new CommandError(`Can't read ${path}: ${causeOf(error)}.`);
  });
  return readGameFile(bytes).catch((error) => {
    throw error instanceof FileFault ? new CommandError(`Can't import ${path}. ${error.english}`) : error;
  });
}

/** Control characters from a file must not reach the terminal. */
const warn = (text: string) => console.error(text.replace(/\p{Cc}/gu, " "));

function reportRows(
  { unit, unknownHeaders, guessedHeaders, otherSheets = [], hiddenRows, hiddenColumns = [] }: GameFile,
  { rows, newCategories, moving, fields, framesLeftOut }: ImportPlan,
) {
  const placeOf = ({ at, title }: RowReport) => `${unit} ${at}${title && ` (${title})`}`;
  if (guessedHeaders.length > 0) warn(`Columns are read as: ${guessedHeaders.join(", ")}`);
  if (unknownHeaders.length > 0) warn(`Unknown columns are left out: ${unknownHeaders.join(", ")}`);
  if (otherSheets.length > 0) warn(`Only one sheet is read. These are left out: ${otherSheets.join(", ")}`);
  if (hiddenRows) warn(`Hidden rows are read too: ${hiddenRows}`);
  if (hiddenColumns.length > 0) warn(`Hidden columns are read too: ${hiddenColumns.join(", ")}`);
  for (const { name, posts, example, isDemo } of fields)
    warn(
      `The field ${name} is guessed ${isDemo ? "to" : "not to"} hold the demo (posts: ${posts}, such as ${example})`,
    );
  if (fields.length > 0) warn("To choose other fields, import the file in the panel.");
  for (const at of framesLeftOut)
    warn(
      `${unit} ${at}: its address is left out. A new game gets the provider's, and a known one keeps its own`,
    );
  for (const post of moving?.posts ?? [])
    if (!post.fault) warn(`${placeOf(post)}: ${post.becomes}. ${post.why}`);
  for (const note of moving?.notes ?? []) warn(note);
  if (newCategories.length > 0) warn(`New categories: ${newCategories.join(", ")}`);
  for (const row of rows.repeated) warn(`${placeOf(row)}: repeats ${unit} ${row.detail}, and is skipped`);
  for (const row of rows.bad) warn(`${placeOf(row)}: ${row.detail}`);
}

const PROGRESS_EVERY_MS = 10_000;

async function copyPictures() {
  const total = await countUncopied();
  if (total === 0) return;
  warn(`Copying ${total} pictures from the old site. Ctrl+C stops, and the same command goes on from there.`);
  // A line for each picture would bury those that matter.
  log.level = "warn";
  process.on("SIGINT", () => void stopJob({ atOnce: true }));
  const timer = setInterval(() => warn(`${jobProgress()?.done} of ${total}`), PROGRESS_EVERY_MS);
  await startCopyingPictures(COMMAND);
  await jobEnded();
  clearInterval(timer);
  const left = await listUncopied();
  for (const { title, address, fault } of left) if (fault) warn(`${title}: can't copy ${address}: ${fault}`);
  // Such as a full disk, which has stopped the job.
  const cause = jobProgress()?.log.findLast(({ type }) => type === "error");
  if (cause && left.some(({ fault }) => !fault)) warn(cause.message);
  console.log(`Copied ${jobProgress()?.succeeded} pictures; ${left.length} are still on the old site.`);
}

export async function importFile(path: string, flags: Record<string, unknown>) {
  if (!flags["dry-run"]) requireOwnUser("import");
  const file = await readFileAt(path);
  const { isNew } = await openStore();
  if (isNew) warn(`Started a new database at ${resolve(settings.DATABASE_PATH)}`);
  const plan = await planImport(file, { update: Boolean(flags.update) });
  reportRows(file, plan);

  const { added, updated, known, unchanged, repeated, bad } = plan.rows;
  const skipBad = Boolean(flags["skip-bad"]);
  if (flags["dry-run"]) {
    const skipped = known.length + unchanged.length + repeated.length + skippedPostsOf(plan);
    console.log(`Would add ${added.length}, update ${updated.length}, skip ${skipped}; ${bad.length} bad.`);
    if (plan.moving)
      console.log(
        `Would import ${plan.moving.newPages + plan.moving.changedPages} pages, and copy ${plan.moving.pictures} pictures.`,
      );
  }
  if (bad.length > 0 && !skipBad) {
    const rows = bad.length === 1 ? "1 row is" : `${bad.length} rows are`;
    throw new CommandError(`${rows} bad, so nothing was imported. Correct the file, or pass --skip-bad.`);
  }
  if (!flags["dry-run"]) {
    const holdOn = () => warn("The import is being stored, and can't stop halfway. It takes a few seconds.");
    process.on("SIGINT", holdOn);
    const done = await applyImport(COMMAND, plan, { skipBad }).catch((error: unknown) => {
      if (!(error instanceof UnfinishedImport)) throw error;
      throw new CommandError(
        "The import was cut short. The server adds the rest once the database can be written to.",
      );
    });
    console.log(`Added ${done.added}, updated ${done.updated}, skipped ${done.skipped}; ${done.bad} bad.`);
    process.off("SIGINT", holdOn);
    if (done.pages !== undefined) {
      console.log(`Imported ${done.pages} pages.`);
      await copyPictures();
      for (const { title, address } of (await listOnOldSite()).filter((left) => !canBeCopied(left)))
        warn(`${title}: ${address} is only on the old site, and isn't copied`);
      await requestBackup();
    }
  }
  if (known.length > 0) console.log("Known titles are left as they are unless you pass --update.");
  if (plan.differing > 0) console.log(`${plan.differing} of them differ from the file.`);
}
