import { hasAiService } from "~/features/ai/service.server";
import { AI_MESSAGES } from "~/features/ai/messages";
import { gamesInOrder } from "~/features/games/games.server";
import { changeGames } from "~/features/games/store.server";
import { onTask } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { AppError } from "~/lib/http/errors";
import { Describer } from "./describer.server";
import { startJob, type Job } from "./runner.server";

const CHANGED_MEANWHILE = "bu arada değiştirildi";

const undescribed = () => gamesInOrder().select(["id", "title"]).where("description", "=", "");

/** Never overwrites a description, not even one that the operator writes while the job runs. */
export async function startMissingDescriptions(startedBy: Actor) {
  const actor = onTask(startedBy, "describe");
  if (!(await hasAiService())) throw new AppError("unavailable", AI_MESSAGES.notSet);
  const describer = new Describer();

  async function describeOne({ id, title }: { id: string; title: string }, job: Job) {
    if (!(await undescribed().where("id", "=", id).executeTakeFirst())) return job.skip(CHANGED_MEANWHILE);
    const description = await describer.describe(title, job);
    if (describer.hasGivenUp) job.stop();
    if (description === undefined) return "left";
    if (!description) return;

    const { changed } = await changeGames(actor, [id], (game) => (game.description ? {} : { description }));
    if (!changed) return job.skip(CHANGED_MEANWHILE);
    job.succeed(`${title}: açıklama eklendi`);
  }

  const items = await undescribed().execute();
  await startJob({
    kind: "describe",
    items,
    opening: [`${items.length} oyunun açıklaması yazılıyor`],
    doOne: describeOne,
    finish: (job) => describer.finish(job),
  });
}
