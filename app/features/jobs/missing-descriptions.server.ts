import { db } from "~db/connection";
import { hasAiService } from "~/features/ai/describe.server";
import { AI_MESSAGES } from "~/features/ai/messages";
import { AppError } from "~/lib/errors";
import { edit } from "~/lib/revision.server";
import { Describer } from "./describer.server";
import { startJob, type Job } from "./runner.server";

const undescribed = () => db.selectFrom("games").select(["id", "title"]).where("description", "=", "");

export const gamesWithoutDescription = () => undescribed().orderBy("batch", "desc").orderBy("seq").execute();

/** Never overwrites a description, not even one that the operator writes while the job runs. */
export async function startMissingDescriptions() {
  if (!hasAiService()) throw new AppError("unavailable", AI_MESSAGES.notSet);
  const describer = new Describer();

  function skip(title: string, job: Job) {
    job.progress.skipped++;
    job.say("info", `${title}: bu arada değiştirildi, atlandı`);
  }

  async function describeOne({ id, title }: { id: string; title: string }, job: Job) {
    if (!(await undescribed().where("id", "=", id).executeTakeFirst())) return skip(title, job);
    const description = await describer.describe(title, job);
    if (describer.hasGivenUp) job.stop();
    if (!description) return;

    const { numUpdatedRows } = await edit((writer) =>
      writer
        .updateTable("games")
        .set({ description, updated_at: Date.now() })
        .where("id", "=", id)
        .where("description", "=", "")
        .executeTakeFirst(),
    );
    if (!numUpdatedRows) return skip(title, job);
    job.progress.added++;
    job.say("success", `${title}: açıklama eklendi`);
  }

  const items = await gamesWithoutDescription();
  startJob({
    kind: "describe",
    items,
    opening: [`${items.length} oyunun açıklaması yazılıyor`],
    doOne: describeOne,
  });
}
