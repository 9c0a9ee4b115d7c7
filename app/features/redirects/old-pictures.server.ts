// Where the address of a picture that was copied from an earlier site leads.
import { sql } from "kysely";
import { db } from "~db/store";
import { eachOf, type Tables } from "~db/tables";
import type { Writer } from "~db/write";
import { fold } from "~/lib/input/fold";
import { cached } from "~/lib/runtime/cache.server";
import { ANY_SITE, spell } from "./spelling.server";

export const canBeCopied = <Picture extends Pick<Tables["old_pictures"], "use">>(
  picture: Picture,
): picture is Picture & { use: "cover" | "article" } => picture.use === "cover" || picture.use === "article";

/** WordPress keeps each picture in several sizes, and plugins add a copy in another format. */
const VARIANT = /(-\d+x\d+|-scaled|-rotated)*(\.(jpe?g|png|gif|webp|avif))+$/;

function pathKeyOf(address: string) {
  // Jetpack's cache puts the site's host before the path.
  const url = URL.parse(address.replace(/\/\/i\d\.wp\.com\//, "//"), ANY_SITE);
  return url ? fold(spell(url, () => false)) : "";
}

/** The same for all sizes of one picture. */
export const pictureKeyOf = (address: string) => pathKeyOf(address).replace(VARIANT, ".");

/** The copies by each one's own path, and by its picture's key. An article's copy is larger than a cover's, and wins. */
const getCopies = cached(
  "oldPictures",
  async () => {
    const rows = await db
      .selectFrom("old_pictures")
      .select(["address", "copy"])
      .where("copy", "is not", null)
      .orderBy("use", "desc")
      .execute();
    return new Map(
      rows.flatMap(({ address, copy }) =>
        [pathKeyOf(address), pictureKeyOf(address)].map((key) => [key, copy]),
      ),
    );
  },
  { allowStale: true },
);

/** Each entry is the spelled address of an attachment's page, and its picture's key. */
export const addPicturePages = (writer: Writer, pages: [string, string][]) =>
  sql`insert or ignore into old_picture_pages select value ->> 0, value ->> 1
    from ${eachOf(pages.map(([address, picture]) => [fold(address), picture]))}`.execute(writer);

/** The upload that an old picture's address, or that of its attachment's page, stands for. It may have been swept away. */
export async function findCopyAt(url: URL) {
  if (VARIANT.test(url.pathname.toLowerCase())) {
    const copies = await getCopies();
    return copies.get(pathKeyOf(url.pathname)) ?? copies.get(pictureKeyOf(url.pathname));
  }
  const page = await db
    .selectFrom("old_picture_pages")
    .select("picture_key")
    .where("key", "=", fold(spell(url, (name) => name === "attachment_id" || name === "p")))
    .executeTakeFirst();
  return page && (await getCopies()).get(page.picture_key);
}

/** Whether posts have been imported from WordPress. */
export const hasMovedIn = async () =>
  (await db.selectFrom("old_posts").select("key").where("fingerprint", "<>", "").limit(1).execute()).length >
  0;
