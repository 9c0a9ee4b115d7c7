// What comes along besides a post's own text, and what a later import leaves alone.
import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { getCategory } from "~/features/games/categories/categories.server";
import { CATEGORY } from "~/features/games/categories/category";
import { GAME } from "~/features/games/game";
import { getGame } from "~/features/games/games.server";
import { createGame, updateGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { describeSwitchingOff } from "~/features/jobs/old-site.server";
import { PAGE } from "~/features/pages/page";
import { changePage, createPage } from "~/features/pages/store.server";
import { findRedirect } from "~/features/portal/redirects.server";
import { emptyTrash } from "~/features/trash/purge.server";
import { deleteItems } from "~/features/trash/trash.server";
import { applyImport, planImport } from "../import.server";
import { readGameFile } from "../read-file.server";

let sqlite;
async function newSite() {
  sqlite = openDatabase(":memory:");
  await migrate();
}
beforeEach(newSite);

const OLD = "https://eski.example";
const FRAME = '<iframe src="https://oyun.example/nar"></iframe>';
const tags = (values) =>
  Object.entries(values)
    .map(([name, value]) => `<${name}><![CDATA[${value}]]></${name}>`)
    .join("");
const metas = (name, fields = {}) =>
  Object.entries(fields)
    .map(([key, value]) => `<wp:${name}>${tags({ "wp:meta_key": key, "wp:meta_value": value })}</wp:${name}>`)
    .join("");
const post = ({ id, title, html = "", status = "publish", type = "post", category, fields, more = "" }) =>
  `<item>${tags({ title, link: `${OLD}/y-${id}/`, "content:encoded": html, "wp:post_id": id, "wp:status": status, "wp:post_type": type })}
  ${category ? `<category domain="category" nicename="${category.toLowerCase()}">${category}</category>` : ""}${metas("postmeta", fields)}${more}</item>`;
const category = (name, text, fields) =>
  `<wp:category>${tags({ "wp:category_nicename": name.toLowerCase(), "wp:cat_name": name, "wp:category_description": text })}${metas("termmeta", fields)}</wp:category>`;

async function run(parts, options) {
  const xml = `<?xml version="1.0"?><rss><channel><title>Eski</title><link>${OLD}</link><wp:wxr_version>1.2</wp:wxr_version>${parts.join("")}</channel></rss>`;
  const plan = await planImport(await readGameFile(Buffer.from(xml)), { update: false, ...options });
  await applyImport(COMMAND, plan, { skipBad: false });
  return plan.moving;
}
const game = (id) => getGame(id, { withHidden: true });
const pages = () =>
  sqlite
    .prepare("select title, article, is_hidden from pages where deleted_at is null order by title")
    .raw()
    .all();
const leadsTo = (path) => findRedirect(new URL(path, OLD));

test("a category's text and search title come along, and one that has no category here becomes a hidden page", async () => {
  const file = [
    category("Bahce", "Bahçe oyunları <b>burada</b>.", {
      rank_math_title: "%term% Dene %sep% %sitename%",
      rank_math_robots: 'a:1:{i:0;s:7:"noindex";}',
    }),
    category("Haber", "Son haberler."),
    post({ id: 1, title: "Nar", html: FRAME, category: "Bahce" }),
    post({ id: 2, title: "Duyuru", html: "Yeni.", category: "Haber" }),
  ];
  expect((await run(file)).notes).toEqual([
    expect.stringContaining("kategoriye alınır"),
    expect.stringContaining("gizli bir yazı"),
  ]);
  expect(await getCategory("bahce")).toMatchObject({
    article: "Bahçe oyunları **burada**.",
    seoTitle: "Bahce Dene - Eski",
    isNoIndex: true,
  });
  await run(file, { update: true });
  expect(pages()).toEqual([
    ["Duyuru", "Yeni.", 0],
    ["Haber", "Son haberler.", 1],
  ]);
  expect(await leadsTo("/category/haber/page/2/")).toBe("/yazilar");
});

test("noindex comes along with the text that it was said of", async () => {
  await run([
    post({
      id: 1,
      title: "Teşekkürler",
      html: "Alındı.",
      type: "page",
      fields: { "_yoast_wpseo_meta-robots-noindex": 1 },
    }),
    post({
      id: 2,
      title: "Açık",
      html: "Açık.",
      fields: { "_yoast_wpseo_meta-robots-noindex": 2, rank_math_robots: "index" },
    }),
    post({ id: 3, title: "Nar", html: `${FRAME}Bir.` }),
    post({ id: 4, title: "Nar Demo Oyna", html: `${FRAME}İki.`, fields: { rank_math_robots: "noindex" } }),
    post({
      id: 5,
      title: "Ayva",
      html: FRAME.replace("nar", "ayva"),
      fields: { rank_math_robots: "noindex" },
    }),
  ]);
  const closed = (table) =>
    sqlite.prepare(`select title from ${table} where is_no_index order by 1`).pluck().all();
  expect([closed("pages"), closed("games")]).toEqual([["Nar Demo Oyna", "Teşekkürler"], ["Ayva"]]);
});

test("a text that has no other place becomes a hidden page, once", async () => {
  await createPage(COMMAND, { title: "Hakkımızda", article: "Bizim." });
  await createGame(COMMAND, {
    title: "Ayva",
    coverUrl: "/images/a.webp",
    iframeUrl: "https://oyun.example/ayva",
  });
  const file = [
    post({ id: 1, title: "Nar", html: `${FRAME}Bir.` }),
    post({ id: 2, title: "Nar Demo Oyna", html: `${FRAME}İki.` }),
    post({ id: 3, title: "İletişim", html: "Bize yazın.", type: "page" }),
    post({ id: 4, title: "Hakkımızda", html: "Onların.", type: "page" }),
    post({ id: 5, title: "Ayva", html: `${FRAME.replace("nar", "ayva")}Taslak.`, status: "draft" }),
  ];
  for (const update of [false, false]) await run(file, { update });
  expect(pages()).toEqual([
    ["Ayva", "Taslak.", 1],
    ["Hakkımızda", "Bizim.", 0],
    ["Hakkımızda", "Onların.", 1],
    ["Nar Demo Oyna", "İki.", 1],
    ["İletişim", "Bize yazın.", 1],
  ]);
  expect([(await game("nar")).article, (await game("ayva")).article]).toEqual(["Bir.", ""]);
  expect(await Promise.all(["/y-2/", "/y-3/"].map(leadsTo))).toEqual(["/game/nar", "/iletisim"]);
});

const POSTS = [1, 2, 3, 4, 5, 6].map((id) => ({
  id,
  title: `Ad ${id}`,
  html: `${id % 2 ? FRAME.replace("nar", id) : ""}Metin ${id}.`,
  category: `Tur${id % 3}`,
}));
const anId = fc.constantFrom(...POSTS.map(({ id }) => id));
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      kind: fc.constant("import"),
      ids: fc.uniqueArray(anId, { minLength: 2 }),
      skip: anId,
      want: anId,
    }),
  },
  { weight: 3, arbitrary: fc.record({ kind: fc.constantFrom("delete", "clear"), id: anId }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("purge") }) },
);

test("a later import brings back nothing that was skipped, deleted or cleared, unless it is chosen again", async () => {
  async function holdsRule(steps) {
    await newSite();
    // By each post's id: its article here, or null once the operator has said no to it.
    const model = new Map();
    const stored = () =>
      sqlite
        .prepare(
          `select id, title, coalesce((select article from game_articles where game_id = id), '') as article from games where deleted_at is null
          union all select id, title, article from pages where deleted_at is null order by title`,
        )
        .all();
    for (const { kind, ids, skip, want, id } of steps) {
      const item = stored().find(({ title }) => title === `Ad ${id}`);
      if (kind === "purge") await emptyTrash(COMMAND, Date.now());
      if (kind === "delete" && item) await deleteItems(COMMAND, id % 2 ? GAME : PAGE, [item.id]);
      if (kind === "clear" && item)
        await (id % 2
          ? updateGame(COMMAND, item.id, { article: "" })
          : changePage(COMMAND, item.id, () => ({ article: "" })));
      if (item) model.set(id, kind === "delete" ? null : "");
      if (kind === "import") {
        const choiceFor = (id) =>
          id === skip ? "skip" : id === want ? (id % 2 ? "game" : "page") : undefined;
        await run(
          ids.map((id) => post(POSTS[id - 1])),
          { choices: Object.fromEntries(ids.map((id, at) => [at + 1, choiceFor(id)])) },
        );
        for (const id of ids)
          if (!model.has(id) || (model.get(id) === null && id === want))
            model.set(id, id === skip ? null : `Metin ${id}.`);
      }
      expect(stored().map(({ title, article }) => [title, article])).toEqual(
        [...model].sort().flatMap(([id, article]) => (article === null ? [] : [[`Ad ${id}`, article]])),
      );
    }
  }
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 9 }), holdsRule), {
    seed: 34,
    numRuns: 12,
  });
});

test("a category that was deleted isn't made again for a new post", async () => {
  await run([post(POSTS[0])]);
  await deleteItems(COMMAND, CATEGORY, ["tur1"]);
  await emptyTrash(COMMAND, Date.now());
  await run([post({ ...POSTS[2], category: "Tur1" })], { update: true });
  expect((await game("ad-3")).categories).toEqual([]);
});

test("the old site may be switched off only when no file, frame or picture is left on it", async () => {
  const said = async () => (await describeSwitchingOff()).text;
  const attachment = post({
    id: 9,
    title: "a",
    type: "attachment",
    more: tags({ "wp:attachment_url": `${OLD}/wp-content/a.png` }),
  });
  const withoutCover = post({ id: 1, title: "Nar", html: FRAME, fields: { _thumbnail_id: 9 } });
  await run([withoutCover]);
  expect(await said()).toMatch(/^1 resim, dosya ya da oyun yalnızca eski sitede duruyor \("Nar"/);
  await run([withoutCover, attachment]);
  sqlite.exec("update old_pictures set copy = '/uploads/a.webp' where use = 'cover'");
  expect(await said()).toBe("Eski siteyi artık kapatabilirsiniz.");

  await run([
    post({ id: 2, title: "Kurallar", html: `<a href="${OLD}/wp-content/uploads/kurallar.pdf">Kurallar</a>` }),
    post({ id: 3, title: "Ayva", html: `<iframe src="${OLD}/oyunlar/ayva.html"></iframe>` }),
  ]);
  expect(await said()).toMatch(/"Ayva": ayva.html; "Kurallar": kurallar.pdf/);
  await changePage(COMMAND, "kurallar", () => ({ article: "Yok." }));
  await updateGame(COMMAND, "ayva", { iframeUrl: "https://oyun.example/ayva" });
  expect(await said()).toBe("Eski siteyi artık kapatabilirsiniz.");
});

test("the lists of a site that has moved in lead to the home page", async () => {
  const lists = ["/tag/meyve/", "/author/ali/page/2/", "/2024/05/", "/2024/page/3"];
  const all = (paths) => Promise.all(paths.map(leadsTo));
  expect(await all(["/page/2/", "/index.php/sayfa/3", ...lists])).toEqual([
    "/",
    "/",
    ...lists.map(() => undefined),
  ]);
  await run([post(POSTS[0])]);
  expect(await all([...lists, "/12", "/2024/05/yok"])).toEqual([
    ...lists.map(() => "/"),
    undefined,
    undefined,
  ]);
});
