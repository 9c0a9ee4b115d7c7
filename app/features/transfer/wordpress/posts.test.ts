import { beforeEach, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { addressesOf, CATALOGUE, findEntryByTitle } from "~/features/catalogue/catalogue.server";
import { looseKeyOf, withoutFillerWords } from "~/features/catalogue/titles";
import { searchCatalogue } from "~/features/games/admin/picker.server";
import { getGame } from "~/features/games/games.server";
import { createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { startBulkAdd } from "~/features/jobs/bulk-add.server";
import { jobProgress, stopJob } from "~/features/jobs/runner.server";
import { readGameFile } from "../read-file.server";
import { plan, run } from "../test-imports.server";
import { withFrames } from "./choose-frames.server";

let sqlite;

beforeEach(async () => {
  sqlite = openDatabase(":memory:");
  await migrate();
});

const game = (id) => getGame(id, { withHidden: true });
const OWN = { coverUrl: "/images/a.webp", iframeUrl: "https://games.example/a" };

const item = ({ title = "Nar", html = "", status = "publish", fields = {}, id = 7 }) =>
  `<item><title>${title}</title><link>https://eski.example/yazi-${id}/</link><content:encoded><![CDATA[${html}]]></content:encoded>
  <wp:post_id>${id}</wp:post_id><wp:status>${status}</wp:status><wp:post_type>post</wp:post_type>${Object.entries(
    fields,
  )
    .map(
      ([name, value]) =>
        `<wp:postmeta><wp:meta_key>${name}</wp:meta_key><wp:meta_value><![CDATA[${value}]]></wp:meta_value></wp:postmeta>`,
    )
    .join("")}</item>`;
const exportOf = (...posts) =>
  `<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY gizli SYSTEM "file:///etc/hostname">]><rss><channel><link>https://www.eski.example</link>
  <wp:wxr_version>1.2</wp:wxr_version>${posts.map(item).join("")}</channel></rss>`;
const read = async (post) =>
  withFrames((await readGameFile(Buffer.from(exportOf(post)))).wordpress).file.posts[0];

const GAME = "https://oyunlar.example/nar?a=1&b=2";
const PROVIDERS = addressesOf("vs20nar").iframeUrl;

test.each([
  [
    {
      html: `<iframe data-lazy-src="${GAME.replace("&", "&amp;")}" src="data:image/gif;base64,R0"></iframe>`,
    },
    GAME,
  ],
  [{ html: `<noscript><IFRAME SRC='//oyunlar.example/nar?a=1&b=2'></IFRAME></noscript>` }, GAME],
  [{ html: `[iframe width="100%" src="${GAME}" height="500"]` }, GAME],
  [{ html: `<iframe src="${GAME}"></iframe><button data-url="${PROVIDERS}">Oyna</button>` }, PROVIDERS],
  [
    {
      fields: {
        _elementor_data: JSON.stringify([{ html: `<iframe src="${GAME}"></iframe>` }]).replaceAll("/", "\\/"),
      },
    },
    GAME,
  ],
  [
    {
      fields: {
        real_game_url: "https://kumar.example",
        game_image: "https://a.example/a",
        demo_adresi: GAME,
      },
    },
    GAME,
  ],
  [{ fields: { oyun_url: GAME.replace("&", "&amp;") } }, GAME],
  [{ html: `<a href="${PROVIDERS}">Demo</a>` }, PROVIDERS],
  ...[
    "www.youtube-nocookie.com/embed/a",
    "player.vimeo.com/video/1",
    "maps.google.com.tr/?q=a",
    "yandex.com.tr/map-widget/",
    "b.example/yazi/embed/",
    "forms.office.com/r/a",
    "form.123formbuilder.com/1",
    "www.loom.com/embed/a",
    "bahis.example/kayit?ref=1",
  ].map((address) => [
    { html: `<iframe src="https://${address}"></iframe>`, fields: { embed: `https://${address}` } },
    "",
  ]),
])("the game's frame in %j is %j", async (post, frame) => expect((await read(post)).frame).toBe(frame));

test.each([
  ["Bir\niki\n\n<ul>\n<li>üç</li>\n</ul>\ndört", "Bir\niki\n\n- üç\n\ndört"],
  [
    '[vc_row][vc_column width="1/2"]Söz [sic] [1] [Not][/vc_column][/vc_row]\n[reklam]\n[ad_slot]',
    "Söz \\[sic\\] \\[1\\] \\[Not\\]",
  ],
  ["Söz [adinserter] ve [year] [TOC]", "Söz \\[adinserter\\] ve \\[year\\]"],
  [
    '[su_spoiler title="Soru?"]Yanıt[/su_spoiler] [su_button url="https://eski.example/b/"]Git[/su_button]',
    "**Soru?**\n\nYanıt\n\n[Git](/b/)",
  ],
  ['<a href="/tag/rtp/">RTP</a>', "RTP"],
  ["[vc_raw_html]JTNDc2NyaXB0[/vc_raw_html]<style>p{}</style><!--more-->Söz", "Söz"],
  [
    '<a href="http://eski.example/b/?p=2#c">b</a> <a href="https://baska.example/">c</a>',
    "[b](/b/?p=2) [c](https://baska.example/)",
  ],
  [
    '<img src="data:," data-src="/wp-content/uploads/a.png">',
    "![](https://eski.example/wp-content/uploads/a.png)",
  ],
])("the text %j becomes an article", async (html, article) =>
  expect(String((await read({ html })).article)).toBe(article),
);

test("only the old site's pictures are to be copied, and no entity is expanded", async () => {
  const pictures = ["https://cdn.eski.example/a.png", "https://i0.wp.com/eski.example/b.png"];
  const html = [
    ...pictures,
    "https://baska.example/wp-content/uploads/c.png",
    addressesOf("vs20nar").coverUrl,
  ].map((address) => `<img src="${address}">`);
  expect(await read({ title: "A &gizli; &amp;amp; B", html: html.join("") })).toMatchObject({
    title: "A &gizli; & B",
    pictures,
  });
});

test("a draft about a game that is on the site neither hides it nor is published", async () => {
  await createGame(COMMAND, { ...OWN, title: "Nar", description: "Kendi" });
  await run(exportOf({ status: "draft", html: `<iframe src="${GAME}"></iframe>Taslak` }));
  expect(await game("nar")).toMatchObject({
    ...OWN,
    isHidden: false,
    article: "",
    description: "Kendi",
    oldAddresses: ["/yazi-7", "/?p=7"],
  });
});

test("two posts with one title are two pages, also at the second import", async () => {
  const file = exportOf({ html: "Bir" }, { html: "İki", id: 8 });
  for (const pages of [2, 0]) expect(await run(file)).toMatchObject({ pages });
});

const frame = (address) => `<iframe src="${address}"></iframe>`;
const guesses = async (file) =>
  Object.fromEntries(
    (await plan(file)).moving.posts.map(({ title, becomes, why }) => [title, `${becomes}: ${why}`]),
  );

test("a list, a front page and a passing mention don't speak for a game", async () => {
  const [gates, wolf] = ["vs20olympgate", "vs25wolfgold"].map((symbol) =>
    frame(addressesOf(symbol).iframeUrl),
  );
  const file = exportOf(
    { id: 1, title: "En İyi Slotlar", html: `Liste${gates}${wolf}` },
    { id: 2, title: "Ana Sayfa", html: `Hoş geldiniz${gates}` },
    { id: 3, title: "Haftanın Seçimi", html: `Seçim${gates}` },
    { id: 4, title: "Gates of Olympus Demo Oyna", html: `İnceleme${wolf}${gates}` },
  );
  expect(await run(file)).toMatchObject({ added: 1, pages: 3, skipped: 0 });
  expect(await game("gates-of-olympus")).toMatchObject({
    article: "İnceleme",
    oldAddresses: ["/yazi-4", "/?p=4", "/yazi-3", "/?p=3"],
  });
});

test("a text that is too long is cut, and the preview names whatever doesn't come along", async () => {
  const file = exportOf(
    { id: 1, html: frame(GAME) + "söz ".repeat(20_000) },
    { id: 2, title: "Nar Oyna", html: frame("https://baska.example/nar") },
    { id: 3, title: "Rehber", html: '[table id=3 /] <a href="/wp-content/uploads/rehber.pdf">İndir</a>' },
    { id: 4, title: "Boş" },
  );
  expect(await guesses(file)).toEqual({
    Nar: expect.stringMatching(/^game: .*\(oyunlar.example\).*Metni çok uzun/),
    "Nar Oyna": expect.stringContaining("bu çerçeve alınmaz"),
    Rehber: expect.stringContaining("taşınmaz: [table], rehber.pdf."),
    Boş: expect.stringContaining("Metni boş"),
  });
  expect(await run(file)).toMatchObject({ added: 1, bad: 0 });
  expect((await game("nar")).article).toMatch(/^(söz ){14000,}söz…$/);
});

test("a table's dates, earlier addresses and drafts of other types are read", async () => {
  const file = `ID;Title;Content;Post Type;Status;Date;Permalink;_wp_old_date
    1.0;Bir;a;post;publish;1.03.2024 9:30;https://eski.example/2024/03/01/bir/;2023-01-05
    2;İki;b;rehber;draft;03/04/2024;https://eski.example/?post_type=rehber&p=2;`;
  expect((await readGameFile(Buffer.from(file))).wordpress.posts[0]).toMatchObject({
    createdAt: Date.parse("2024-03-01T09:30+03:00"),
    addresses: ["2024/03/01/bir/", "?p=1", "2023/01/05/bir/"].map((path) => `https://eski.example/${path}`),
  });
  expect((await guesses(file))["İki"]).toMatch(/^page: .*Tarihi \(03\/04\/2024\) okunamadı.*Gizli kalır/);
});

test.each([
  "ID,post_title,post_name,post_status\n1,Sugar Rush,a,publish\n2,Duyuru,b,publish",
  "Title,Excerpt,Permalink,Categories\nSugar Rush,Özet,https://eski.example/a/,Genel\nDuyuru,,https://eski.example/b/,",
])("a table without the posts' text gives its games, and no bad row: %j", async (file) => {
  expect((await plan(file)).newCategories).toEqual([]);
  expect(await run(file)).toMatchObject({ added: 1, skipped: 1, bad: 0 });
});

// These tables are made up, and not written by those programs.
test.each([
  [
    "WP All Export",
    `ID,Title,Content,Excerpt,Post Type,Permalink,Image URL,Image Featured,Categories,Status,rank_math_title,oyun_url
    1,Sugar Rush Demo,<p>Metin</p>,Özet,post,https://eski.example/a/,https://eski.example/x.jpg|https://eski.example/a.jpg,https://eski.example/a.jpg,Slotlar>Yeni|Genel,publish,%title% %sep% %sitename%,
    2,Nar,,,post,https://eski.example/?p=2,,,,draft,,${GAME}
    3,Wolf Gold,,,post,https://eski.example/c__trashed/,,,,trash,,
    4,Hakkında,Biz,,page,https://eski.example/d/,,,,publish,,`,
  ],
  [
    "WP-CLI",
    JSON.stringify(
      [
        [
          "Sugar Rush Demo",
          "a",
          "publish",
          "Metin",
          {
            post_excerpt: "Özet",
            category: "Yeni",
            thumbnail: "https://eski.example/a.jpg",
            rank_math_title: "%title% - %sitename%",
          },
        ],
        ["Nar", "", "draft", `<iframe src="${GAME}"></iframe>`],
        ["Wolf Gold", "c__trashed", "trash", ""],
        ["Hakkında", "d", "publish", "Biz"],
      ].map(([post_title, post_name, post_status, post_content, more], index) => ({
        ID: index + 1,
        post_title,
        post_name,
        post_status,
        post_content,
        ...more,
      })),
    ),
  ],
])("a table from %s is read as posts", async (_, file) => {
  expect(await run(file)).toEqual({ added: 2, updated: 0, pages: 1, skipped: 1, bad: 0 });
  expect(await game("sugar-rush")).toMatchObject({
    article: "Metin",
    description: "Özet",
    seoTitle: "Sugar Rush Demo - Makara",
    oldAddresses: ["/a", "/?p=1"],
    coverUrl: expect.stringContaining("/gs2c/"),
    categories: expect.arrayContaining(["seker", "yeni"]),
  });
  expect(await game("nar")).toMatchObject({ isHidden: true, iframeUrl: GAME });
  expect(sqlite.prepare("select address from old_pictures").all()).toEqual([
    { address: "https://eski.example/a.jpg" },
  ]);
  expect(await run(file)).toMatchObject({ added: 0, updated: 0, pages: 0 });
});

test("no two games of the catalogue look alike, and a title loses only words that are surely no part of it", () => {
  expect(new Set(CATALOGUE.map(({ title }) => looseKeyOf(title))).size).toBe(CATALOGUE.length);
  for (const [title, name = title] of [
    ["Ücretsiz Nar Slot – Demo Oyna", "Nar"],
    ["Book of Dead Demo Oyna - Ücretsiz Slot 2024", "Book of Dead"],
    ["Aviator Oyna | Spribe", "Aviator"],
    ["Şans Oyunu Demo", "Şans Oyunu"],
    ["Nar Demo 1000"],
    ["Yarının Oyunu"],
    ["Free Spins"],
    ["Demo"],
  ])
    expect(withoutFillerWords(title)).toBe(name);
  expect(looseKeyOf("Wolf Gold 🎰")).toBe(looseKeyOf("Wolf Gold"));
});

test("a review's title names its own game of the catalogue, and no other", async () => {
  for (const { title } of CATALOGUE)
    for (const ending of ["", " Slot İncelemesi 2024", " 2025 İnceleme", " Review (2026)", " 2027"])
      expect(findEntryByTitle(title + ending)?.title).toBe(title);
  for (const title of ["Wolf Gold 1000", "Sweet Bonanza 2000 İncelemesi", "Sweet Bonanza Taktikleri 2024"])
    expect(findEntryByTitle(title)).toBeUndefined();
  expect(looseKeyOf("Kupa 2020")).not.toBe(looseKeyOf("Kupa 2024"));
  expect(await read({ title: "Sweet Bonanza Slot İncelemesi 2024" })).toMatchObject({
    symbol: "vs20fruitsw",
  });
});

test("the preview names the links that nothing here will answer", async () => {
  await createGame(COMMAND, { ...OWN, title: "Ayva", oldAddresses: ["/eski-ayva"] });
  const answered = [
    "/",
    "/Yazi-2/?utm_source=a",
    "/yazi-2/amp/",
    "/yazi-2/trackback/",
    "/index.php/yazi-2/2/amp/",
    "/?p=2",
    "/eski-ayva/",
    "/game/ayva",
    "/2024/05/",
  ];
  const dead = ["/go/bet/", "/out/x", "/?p=99", "/yazi-3/"];
  const html = [...answered, ...dead]
    .map((path) => `<a href="https://eski.example${path}">Git</a>`)
    .join(" ");
  const file = exportOf({ id: 1, html }, { id: 2, title: "İki" }, { id: 3, title: "Üç", status: "trash" });
  expect((await guesses(file)).Nar).toContain(`bu sitede karşılığı yok: ${dead.join(", ")}.`);
});

test("every import, the picker and a bulk add know a game by its symbol, and then by its title however it is written", async () => {
  await createGame(COMMAND, { ...OWN, title: "Jokers Jewels" });
  await createGame(COMMAND, {
    ...OWN,
    title: "Kurt",
    iframeUrl: addressesOf("vs25wolfgold").iframeUrl.replace("lang=TR", "lang=en"),
  });
  const file = `title;iframeUrl;coverUrl\nJOKER'S JEWELS Demo Oyna;${GAME};/images/a.png\nWolf Gold;;\nBaşka;${addressesOf("vs25wolfgold").iframeUrl};`;
  expect((await plan(file)).counts).toMatchObject({ added: 1, known: 2, repeated: 0 });
  expect((await searchCatalogue("", "added")).map(({ name }) => name)).toEqual([
    "Joker's Jewels",
    "Wolf Gold",
  ]);

  const last = CATALOGUE.toSorted((a, b) =>
    (b.known.released ?? "").localeCompare(a.known.released ?? ""),
  )[0];
  await createGame(COMMAND, { ...OWN, title: `${last.title} Demo` });
  await startBulkAdd(COMMAND);
  await expect.poll(() => jobProgress().done).toBeGreaterThan(0);
  await stopJob();
  expect(jobProgress().log.map(({ message }) => message)).toContain(`${last.title}: zaten var, atlandı`);
});

test("an empty cell in someone else's file erases nothing, and our own edited export says how many games differ", async () => {
  const kept = { description: "Söz", article: "Yazı", nicknames: ["nar"], isFavorite: true, isHidden: true };
  await createGame(COMMAND, { ...OWN, title: "Nar", ...kept });
  await createGame(COMMAND, { ...OWN, title: "Ayva" });
  await run("title;description;article;nicknames;isFavorite;isHidden;categories\nNar;;;;;;", {
    update: true,
  });
  expect(await game("nar")).toMatchObject(kept);
  expect(await plan("Kimlik;Açıklama\nnar;Başka\nayva;")).toMatchObject({
    differing: 1,
    counts: { known: 2 },
  });
});
