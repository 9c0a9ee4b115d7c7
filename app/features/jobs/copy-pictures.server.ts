// The last step of a move from WordPress: the pictures that are still on the old site become our uploads.
import { expressionBuilder } from "kysely";
import { db } from "~db/store";
import type { Tables } from "~db/tables";
import { editCategory, getCategory } from "~/features/games/categories/categories.server";
import { fileOfOwnPicture } from "~/features/games/covers.server";
import { getGame } from "~/features/games/games.server";
import { editGames } from "~/features/games/store.server";
import { change, onTask, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { getPage } from "~/features/pages/pages.server";
import { editPage } from "~/features/pages/store.server";
import { storePicture } from "~/features/uploads/pictures.server";
import { MAX_IMAGE_BYTES } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { fetchRemote, FetchError } from "~/lib/http/fetch.server";
import { formatNumber } from "~/lib/input/format";
import { UPLOAD_MESSAGES } from "~/lib/input/pictures";
import { invalidate } from "~/lib/runtime/cache.server";
import { spareBytesIn } from "~/lib/runtime/disk.server";
import { settings } from "~/lib/runtime/settings.server";
import { describeSwitchingOff, listUncopied, mayReplaceCover } from "./old-site.server";
import { startJob, type Job } from "./runner.server";

type OldPicture = Awaited<ReturnType<typeof listUncopied>>[number];

/** Longer than usual, because an old site may be slow and nobody is waiting for one picture. */
const TIME_LIMIT_MS = 30_000;
/** After this many pictures in a row without a response, the old site is taken to be down. */
const MAX_NO_RESPONSES = 10;

const GONE = "eski sitede bulunamadı";
const PRIVATE = "özel bir ağdaki adrese istek gönderilmez";

/** Why one picture can't be copied. Any other failure is the server's own, and stops the job. */
class NotCopied extends Error {}
class NoResponse extends NotCopied {}

async function download(address: string, signal: AbortSignal) {
  const { status, body } = await fetchRemote(address, {
    headers: { Accept: "image/webp,image/png,image/jpeg,image/gif,image/avif" },
    timeLimitMs: TIME_LIMIT_MS,
    signal,
  }).catch((error: unknown) => {
    throw error instanceof FetchError && error.isPrivateAddress
      ? new NotCopied(PRIVATE)
      : new NoResponse("eski site yanıt vermedi");
  });
  if (status !== 200) throw new NotCopied(status === 404 ? GONE : `eski site ${status} yanıtı verdi`);
  return new File([new Uint8Array(body)], "picture");
}

/** A picture that several posts have is copied once. */
async function copyOf({ address, use }: OldPicture, stop: AbortSignal) {
  const earlier = await db
    .selectFrom("old_pictures")
    .select("copy")
    .where((row) => row.and({ address, use }))
    .execute();
  const { copy } = earlier.find(({ copy }) => copy && fileOfOwnPicture(copy)) ?? {};
  if (copy) return copy;
  if ((await spareBytesIn(settings.UPLOADS_DIR)) < MAX_IMAGE_BYTES)
    throw new AppError("unavailable", "Sunucunun diskinde yer azaldı. Yer açıp işlemi yeniden başlatın.");
  const stored = await storePicture(await download(address, stop), use).catch((error: unknown) => {
    if (!(error instanceof AppError) || !error.fields?.image || error.kind === "unavailable") throw error;
    throw new NotCopied(
      error.message === UPLOAD_MESSAGES.wrongType ? "JPEG, PNG, GIF, WEBP ya da AVIF değil" : error.message,
    );
  });
  return stored.address;
}

async function isStillWanted({ kind, item_id, use, address }: OldPicture) {
  const load = {
    page: getPage,
    category: getCategory,
    game: (id: string) => getGame(id, { withHidden: true }),
  };
  const item = await load[kind](item_id).catch(() => undefined);
  // It may come back from the trash.
  if (!item) return true;
  return use === "cover" && "coverUrl" in item
    ? mayReplaceCover(item.coverUrl, address)
    : item.article.includes(`](${address})`);
}

/** Puts the copy where the item still has the old picture. */
async function placeCopy({ writer, record }: Change, picture: OldPicture, copy: string) {
  const { kind, item_id, use, address } = picture;
  // History would otherwise get two whole articles for each picture.
  const withoutArticles: Change = {
    writer,
    record: (item) => record(use === "cover" ? item : { ...item, to: undefined }),
  };
  const inArticle = ({ article = "" }) => ({ article: article.replaceAll(`](${address})`, `](${copy})`) });
  if (kind === "page") return editPage(withoutArticles, item_id, inArticle);
  if (kind === "category") return editCategory(withoutArticles, item_id, inArticle);
  await editGames(
    withoutArticles,
    [item_id],
    (game) =>
      use === "article" ? inArticle(game) : mayReplaceCover(game.coverUrl, address) ? { coverUrl: copy } : {},
    { needsArticles: use === "article" },
  );
}

/** Copies each picture that isn't copied yet, so it is safe to run again at any time. `afterwards` ends the job. */
export async function startCopyingPictures(startedBy: Actor, afterwards?: () => Promise<void>) {
  const actor = onTask(startedBy, "copyPictures");
  let noResponses = 0;

  async function copyOne(picture: OldPicture, job: Job) {
    const { kind, item_id, use, address, title } = picture;
    const isThis = expressionBuilder<Tables, "old_pictures">().and({ kind, item_id, use, address });
    const storeOutcome = ({ writer }: Change, outcome: { copy?: string; fault: string | null }) =>
      writer.updateTable("old_pictures").set(outcome).where(isThis).execute();
    if (!(await isStillWanted(picture))) {
      await change(actor, ({ writer }) => writer.deleteFrom("old_pictures").where(isThis).execute());
      return job.skip("resim artık kullanılmıyor");
    }
    try {
      const copy = await copyOf(picture, job.cancelled);
      await change(actor, async (transaction) => {
        await placeCopy(transaction, picture, copy);
        await storeOutcome(transaction, { copy, fault: null });
      });
      invalidate(["oldPictures"]);
      noResponses = 0;
      job.succeed(`${title}: ${use === "cover" ? "kapak" : "resim"} kopyalandı`);
    } catch (error) {
      if (job.cancelled.aborted) return "left";
      if (!(error instanceof NotCopied)) throw error;
      await change(actor, (transaction) => storeOutcome(transaction, { fault: error.message }));
      job.fail(`${title}: ${address} alınamadı (${error.message})`);
      if (error instanceof NoResponse && ++noResponses === MAX_NO_RESPONSES) job.stop();
    }
  }

  async function finish(job: Job) {
    await afterwards?.();
    const left = await listUncopied();
    const total = left.length;
    if (total === 0) {
      const { isSafe, text } = await describeSwitchingOff();
      return isSafe ? job.log("success", `Tüm resimler kopyalandı. ${text}`) : job.warn(text);
    }
    const gone = left.filter(({ fault }) => fault === GONE).length;
    const whyGone =
      gone > 0
        ? ` ${formatNumber(gone)} resmin adresi "bulunamadı" yanıtı verdi. Alan adı artık bu sunucuyu gösteriyorsa önce eski siteye geri çevirin; resim eski sitede de yoksa yazıdan silin.`
        : "";
    // Starting again doesn't help these by itself.
    const refused = left.filter(({ fault }) => fault === PRIVATE).length;
    const cause =
      refused > 0
        ? ` ${formatNumber(refused)} resmin adresi özel bir ağda; bunlar için sunucuda ALLOW_PRIVATE_ADDRESSES=1 ayarı gerekir.`
        : "";
    job.warn(
      `${formatNumber(total)} resim kopyalanmadı; eski site kapanırsa görünmezler.${whyGone}${cause} İşlemi "Resimleri Kopyala" ile yeniden başlatabilirsiniz.`,
    );
  }

  const items = await listUncopied();
  const opening = [`Eski sitedeki ${formatNumber(items.length)} resim kopyalanıyor`];
  await startJob({ kind: "copyPictures", items, opening, doOne: copyOne, finish });
}
