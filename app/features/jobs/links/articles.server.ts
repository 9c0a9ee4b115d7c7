// The articles that have pictures. Each is named by its place, as in "page:id".
import { sql } from "kysely";
import { db } from "~db/store";
import { picturesOf } from "~/features/articles/markdown";
import { FIXED_PAGES } from "~/lib/http/paths";

/** The articles that visitors can see, and the scheduled ones, whose pictures are best checked before they appear. */
const ARTICLES = sql`(
  select 'game' as kind, id, title, article from games join game_articles on game_id = id where deleted_at is null and not is_hidden
  union all select 'page', id, title, article from pages where deleted_at is null and not is_hidden
  union all select 'category', slug, name, article from categories where deleted_at is null and not is_hidden
  union all select 'site', '', ${FIXED_PAGES.home}, value ->> '$' from site_settings where name = 'homeArticle')`;

export async function listArticlesWithPictures() {
  const { rows } = await sql<{ place: string; title: string }>`
    select kind || ':' || id as place, title from ${ARTICLES} where instr(article, '![')`.execute(db);
  return rows;
}

export async function findArticleWithPictures(place: string) {
  const [kind = "", id = ""] = place.split(":");
  const { rows } = await sql<{ title: string; article: string }>`
    select title, article from ${ARTICLES} where kind = ${kind} and id = ${id}`.execute(db);
  return rows[0] && { kind, id, title: rows[0].title, pictures: picturesOf(rows[0].article) };
}
