import { foreignWriteMark } from "~db/connection";
import { forgetExpiredSessions } from "~/features/auth/sessions.server";
import { forgetPastVisitors } from "~/features/counts/visitors.server";
import { rescanLocalCovers } from "~/features/games/covers.server";
import { forgetOldDrafts } from "~/features/panel/drafts.server";
import { sweepUploads } from "~/features/uploads/sweep.server";
import { explain } from "~/lib/faults.server";
import { noteChange } from "~/lib/revision.server";

const WATCH_EVERY_MS = 250;
const CHORES_EVERY_MS = 15 * 60_000;

const CHORES = [
  forgetPastVisitors,
  forgetExpiredSessions,
  forgetOldDrafts,
  () => sweepUploads(CHORES_EVERY_MS),
];

/** Notices what a command in another process, or the operator's file manager, has changed. */
function watchForOutsideChanges() {
  let mark = foreignWriteMark();
  let isFailing = false;
  rescanLocalCovers();
  return setInterval(() => {
    try {
      const previous = mark;
      mark = foreignWriteMark();
      if (mark !== previous) noteChange();
      rescanLocalCovers();
      isFailing = false;
    } catch (error) {
      if (!isFailing) explain(error);
      isFailing = true;
    }
  }, WATCH_EVERY_MS);
}

/** Starts what the server does by itself. The returned function stops it, and waits for a chore under way. */
export function startChores() {
  let underWay = Promise.resolve();
  function doChores() {
    for (const chore of CHORES)
      underWay = underWay.then(chore).then(
        () => {},
        (error) => void explain(error),
      );
  }
  doChores();
  const timers = [watchForOutsideChanges(), setInterval(doChores, CHORES_EVERY_MS)];
  return () => {
    timers.forEach(clearInterval);
    return underWay;
  };
}
