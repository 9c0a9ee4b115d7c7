// The longest articles that a site may hold, for memory.js.
export const ARTICLE =
  ` ![Resim](/uploads/0123456789abcdef.webp)\n\n${"Işıltılı **makaralar** döner ve durur, kazanan çizgiler parlar. ".repeat(6)}\n\n`
    .repeat(200)
    .slice(0, 60_000);

/** The longest article on each of the first `count` games, as the server finds them when it starts. */
export const withArticles = (count) => (database) =>
  database
    .prepare("insert into game_articles select id, substr(id || ?, 1, ?) from games limit ?")
    .run(ARTICLE, ARTICLE.length, count);

export const withPages = (database) =>
  database
    .prepare(
      `with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < 2000)
      insert into pages (id, title, created_at, updated_at, article) select 'y' || n, 'Yazı ' || n, n, n, ? from numbers`,
    )
    .run(ARTICLE);
