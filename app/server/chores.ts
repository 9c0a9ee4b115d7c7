import pLimit from "p-limit";
import { emptyWriteLog, shareAgainIfPossible } from "~db/connection";
import { purgeOldDrafts } from "~/features/admins/drafts.server";
import { purgeExpiredSessions } from "~/features/admins/sessions.server";
import { closePastDays } from "~/features/ads/campaigns/earnings.server";
import { getLineup } from "~/features/ads/delivery.server";
import { sendDueMessages } from "~/features/attention/telegram/messages.server";
import { loadBucketFault } from "~/features/backups/bucket/progress.server";
import { sendDueBackup, sendIfRequested } from "~/features/backups/bucket/send.server";
import { takeDailyBackup } from "~/features/backups/daily.server";
import { purgeUploadedBackup } from "~/features/backups/live-restore.server";
import { purgeOldTerms } from "~/features/counts/audience.server";
import { purgeOldClicks } from "~/features/counts/clicks.server";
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
  purgeUploadedBackup,
  purgePastVisitors,
  purgeOldClicks,
  purgeOldTerms,
  purgeExpiredSessions,
  purgeOldDrafts,
  purgeOldTrash,
  purgeOldDrawings,
  purgeOldHistory,
  closePastDays,
  purgeMendedMarks,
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

/** Starts what the server does by itself. The returned function stops it, and waits for a chore under way. */
export function startChores({ isNew }: { isNew: boolean }) {
  const limit = pLimit(1);
  const doChores = (chores: (() => Promise<unknown>)[]) =>
    chores.forEach((chore) => void limit(chore).catch(reportError));
  const all = [...CHORES, takeDailyBackup, sendDueBackup];
  doChores([loadBucketFault]);
  // A database made a moment ago has nothing to lose yet.
  doChores(isNew ? CHORES : all);
  // These have their own queues, so that neither a long backup nor a hanging host delays a message.
  const notifying = oneAtATime(sendDueMessages);
  const linkChecks = oneAtATime(watchLinks);

  let accounts = new Freshness();
  function onChange() {
    // Making a lineup records when an ad left it, so a new one is made as soon as anything changes.
    getLineup().catch(reportError);
    if (accounts.holdsFor(["admins"])) return;
    accounts = new Freshness();
    notifying.run();
  }
  afterInvalidation.add(onChange);
  // The command may have been killed in the middle of an import.
  const timers = [
    watchForOutsideChanges(() => doChores([finishImports, sendIfRequested])),
    setInterval(() => doChores(all), CHORES_EVERY_MS),
    ...[notifying, linkChecks].map(({ run }) => setInterval(run, MONITOR_EVERY_MS)),
  ];
  return () => {
    timers.forEach(clearInterval);
    afterInvalidation.delete(onChange);
    return Promise.all([limit, notifying.limit, linkChecks.limit].map((queue) => queue(() => {})));
  };
}
