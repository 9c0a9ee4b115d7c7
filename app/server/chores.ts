import pLimit from "p-limit";
import { emptyWriteLog, shareAgainIfPossible, storeClosing } from "~db/store";
import { purgeOldDrafts } from "~/features/admins/drafts.server";
import { purgeExpiredSessions } from "~/features/admins/sessions.server";
import { closePastMonths } from "~/features/ads/campaigns/earnings.server";
import { getLineup } from "~/features/ads/delivery.server";
import { sendDueMessages } from "~/features/attention/telegram/messages.server";
import { loadBucketFault } from "~/features/backups/bucket/progress.server";
import { sendDueBackup, sendIfRequested } from "~/features/backups/bucket/send.server";
import { takeDailyBackup } from "~/features/backups/daily.server";
import { purgeOldBackups } from "~/features/backups/local.server";
import { packReplacedSites } from "~/features/backups/replaced.server";
import { purgeOldTerms } from "~/features/counts/audience.server";
import { purgeOldClicks } from "~/features/counts/clicks.server";
import { storePastSpans } from "~/features/counts/spans.server";
import { purgePastVisitors } from "~/features/counts/visitors.server";
import { rescanLocalCovers } from "~/features/games/covers.server";
import { purgeOldHistory } from "~/features/history/history.server";
import { purgeMendedMarks, watchLinks } from "~/features/jobs/links/watch.server";
import { purgeOldDrawings } from "~/features/portal/drawings.server";
import { purgeLeftUploads } from "~/features/transfer/pending.server";
import { finishImports, purgeAbandonedImports } from "~/features/transfer/steps.server";
import { purgeOldTrash } from "~/features/trash/purge.server";
import { sweepUploads } from "~/features/uploads/sweep.server";
import { afterInvalidation, Freshness } from "~/lib/runtime/cache.server";
import { reportError } from "~/lib/runtime/faults.server";
import { markForeignWritesSeen, noticeForeignWrites } from "~/lib/runtime/foreign-writes.server";

const WATCH_EVERY_MS = 250;
const MONITOR_EVERY_MS = 60_000;
const CHORES_EVERY_MS = 15 * 60_000;

const CHORES = [
  finishImports,
  purgeAbandonedImports,
  purgeLeftUploads,
  packReplacedSites,
  purgeOldBackups,
  purgePastVisitors,
  purgeOldClicks,
  purgeOldTerms,
  purgeExpiredSessions,
  purgeOldDrafts,
  purgeOldTrash,
  purgeOldDrawings,
  purgeOldHistory,
  closePastMonths,
  purgeMendedMarks,
  storePastSpans,
  emptyWriteLog,
  () => sweepUploads(CHORES_EVERY_MS),
];

/** Notices what a command in another process, or the operator's file manager, has changed. */
function watchForOutsideChanges(onChanged: () => void) {
  let isFailing = false;
  markForeignWritesSeen();
  rescanLocalCovers();
  return setInterval(() => {
    try {
      shareAgainIfPossible();
      if (noticeForeignWrites()) onChanged();
      if (rescanLocalCovers()) void purgeMendedMarks().catch(reportError);
      isFailing = false;
    } catch (error) {
      if (!isFailing) reportError(error);
      isFailing = true;
    }
  }, WATCH_EVERY_MS);
}

/** Never runs `work` twice at once. Calls that come meanwhile lead to one more run. */
function oneAtATime(work: () => Promise<unknown>) {
  const limit = pLimit(1);
  return { run: () => void (limit.pendingCount === 0 && limit(work).catch(reportError)), limit };
}

// The queues outlast a restore, so that a chore of the new store never runs beside the old one's.
const limit = pLimit(1);
// These have their own, so that neither a long backup nor a hanging host delays a message.
const notifying = oneAtATime(sendDueMessages);
const linkChecks = oneAtATime(watchLinks);

const doChores = (chores: (() => Promise<unknown>)[]) =>
  chores.forEach((chore) => void limit(chore).catch(reportError));

const stopping = new AbortController();

/** Starts what the server does by itself, until the store is closed or `stopChores` is called. */
export function startChores({ isNew }: { isNew: boolean }) {
  if (stopping.signal.aborted) return;
  const all = [...CHORES, takeDailyBackup, sendDueBackup];
  doChores([loadBucketFault]);
  // A database made a moment ago has nothing to lose yet.
  doChores(isNew ? CHORES : all);

  // What was stored about the ads' pictures may be as old as a restored backup, and must raise no alarm if it is over.
  if (!isNew) linkChecks.run();

  let accounts = new Freshness();
  function onChange() {
    // Making a lineup records when an ad left it, so a new one is made as soon as anything changes.
    getLineup().catch(reportError);
    if (accounts.holdsFor(["admins"])) return;
    accounts = new Freshness();
    notifying.run();
  }
  const listeners = afterInvalidation().add(onChange);
  // The command may have been killed in the middle of an import.
  const timers = [
    watchForOutsideChanges(() => doChores([finishImports, sendIfRequested])),
    setInterval(() => doChores(all), CHORES_EVERY_MS),
    ...[notifying, linkChecks].map(({ run }) => setInterval(run, MONITOR_EVERY_MS)),
  ];
  function stop() {
    timers.forEach(clearInterval);
    listeners.delete(onChange);
    stopping.signal.removeEventListener("abort", stop);
  }
  for (const signal of [stopping.signal, storeClosing()]) signal.addEventListener("abort", stop);
}

/** Waits for the chores that are under way. */
export function stopChores() {
  stopping.abort();
  return Promise.all([limit, notifying.limit, linkChecks.limit].map((queue) => queue(() => {})));
}
