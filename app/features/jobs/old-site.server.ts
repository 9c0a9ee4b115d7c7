// What this site still needs of the one that it has moved from.
import { sql } from "kysely";
import { db } from "~db/store";
import type { Tables } from "~db/tables";
import { isProvidersCover } from "~/features/catalogue/hosts";
import { canBeCopied } from "~/features/redirects/old-pictures.server";
import { formatNumber } from "~/lib/input/format";
import { cached } from "~/lib/runtime/cache.server";
import { CAN_SWITCH_OFF } from "./job";

type OldPicture = Tables["old_pictures"] & { title: string };

const ofItem = <Value>(game: string, category: string, page: string) => sql<Value>`case kind
  when 'game' then (select ${sql.raw(game)} from games where id = item_id and deleted_at is null)
  when 'category' then (select ${sql.raw(category)} from categories where slug = item_id and deleted_at is null)
  else (select ${sql.raw(page)} from pages where id = item_id and deleted_at is null) end`;

const TITLE = ofItem<string>("title", "name", "title");
const IN_ARTICLE = "instr(article, address) > 0";
const IS_USED = ofItem<number>(
  `iframe_url = address or exists (select 1 from game_articles where game_id = id and ${IN_ARTICLE})`,
  IN_ARTICLE,
  IN_ARTICLE,
);

/** A cover that the operator has chosen meanwhile stays. */
export const mayReplaceCover = (coverUrl: string, address: string) =>
  coverUrl === address || isProvidersCover(coverUrl);

/** What is only on the old site, and hasn't been deleted or replaced here. Those that were never tried come first. */
export async function listOnOldSite(): Promise<OldPicture[]> {
  const rows = await db
    .selectFrom("old_pictures")
    .selectAll()
    .select([TITLE.as("title"), IS_USED.as("isUsed"), ofItem<string>("cover_url", "''", "''").as("coverUrl")])
    .where("copy", "is", null)
    .where(TITLE, "is not", null)
    .orderBy(sql`fault is not null`)
    .orderBy(sql`rowid`)
    .execute();
  return rows.flatMap(({ isUsed, coverUrl, ...row }) => {
    const isWanted =
      row.use === "cover" ? mayReplaceCover(coverUrl, row.address) : row.use === "missing" || isUsed;
    return isWanted ? row : [];
  });
}

export const listUncopied = async () => (await listOnOldSite()).filter(canBeCopied);

export const countUncopied = cached(
  ["oldPictures", "games", "pages", "categories"],
  async () => (await listUncopied()).length,
);

const NAMED = 3;
const SHOWN_CHARS = 60;

/** What to tell the operator once no picture is waiting to be copied. */
export async function describeSwitchingOff() {
  const left = await listOnOldSite();
  if (left.length === 0) return { isSafe: true, text: `${CAN_SWITCH_OFF}.` };
  const names = left
    .slice(0, NAMED)
    .map(
      ({ title, address }) =>
        `"${title.slice(0, SHOWN_CHARS)}": ${address.replace(/^https?:.*\/(?=.)/, "").slice(0, SHOWN_CHARS)}`,
    );
  const what = `${formatNumber(left.length)} resim, dosya ya da oyun yalnızca eski sitede duruyor`;
  const text = `${what} (${names.join("; ")}${left.length > NAMED ? " …" : ""}). Eski siteyi kapatmadan önce bunları kendiniz taşıyın.`;
  return { isSafe: false, text };
}
