// A game that the catalogue knows gets the catalogue's address, and no import frames a casino or one visit.
import { buffer } from "node:stream/consumers";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { beforeEach, expect, test } from "vitest";
import { addressesOf, CATALOGUE } from "~/features/catalogue/catalogue.server";
import { firstSymbolIn, symbolsIn } from "~/features/catalogue/symbols.server";
import { createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { exportGames } from "./export.server";
import { openEmptySite, plan, run as runImport } from "./test-imports.server";

const { sqlite, clear } = await openEmptySite();
beforeEach(clear);

const run = (file, options) => runImport(file, { skipBad: true, ...options });
const stored = () => Object.fromEntries(sqlite.prepare("select title, iframe_url from games").raw().all());
/** The titles and addresses of the games that the file would add. */
const added = async (file, options) =>
  Object.fromEntries(
    (await plan(file, options)).steps
      .flatMap((step) => JSON.parse(String(step)).additions)
      .map(({ title, iframeUrl }) => [title, iframeUrl]),
  );

const fieldOf = ([name, value]) =>
  `<wp:postmeta><wp:meta_key>${name}</wp:meta_key><wp:meta_value><![CDATA[${value}]]></wp:meta_value></wp:postmeta>`;
const item = ({ title, html = "", fields = {} }, id) =>
  `<item><title><![CDATA[${title}]]></title><link>https://eski.example/${id}/</link><wp:post_id>${id}</wp:post_id>
  <content:encoded><![CDATA[<p>Söz</p>${html}]]></content:encoded><wp:status>publish</wp:status>
  <wp:post_type>post</wp:post_type>${Object.entries(fields).map(fieldOf).join("")}</item>`;
const channelOf = (items, site = "eski") =>
  `<?xml version="1.0"?><rss><channel><link>https://${site}.example</link><wp:wxr_version>1.2</wp:wxr_version>${items}</channel></rss>`;
const exportOf = (...posts) => channelOf(posts.map(item).join(""));

const providers = (symbol) => addressesOf(symbol).iframeUrl;
const HOST = "https://demogamesfree.pragmaticplay.net";
const OWN = "https://oyunlar.example/nar?a=1&donus=https%3A%2F%2Fa.example%2F";
const BETTING = "https://track.ortak.example/visit/?bta=35";
const UNSAFE = [
  BETTING,
  "https://site.example/?btag=a_12",
  "https://superbahis.example/slot/nar",
  "https://www.ornekbet1023.example/games/demo/nar",
  "https://bets10.example/slot",
  "https://site.example/?open=register",
  "https://site.example/casino/games/x",
  "https://site.example/tr/casino/games/x?mode=demo",
  "https://site.example/#/live-casino",
  "https://site.example/casino/ContainerLauncher?gid=nar&practice=0",
  "https://site.example/L?tag=d_1",
  "https://site.example/slots/nar?ref=12",
  "https://site.example/r/ortak",
  "https://site.example/x7Kq2",
  "https://site.example/?c=ortak",
  "https://oyunlar.example/nar?mode=real",
  "https://oyunlar.example/nar?hdnts=exp=1700000000~hmac=ab",
  `https://oyunlar.example/nar?token=eyJhbGciOiJIUzI1NiJ9.${Buffer.from('{"exp":1700000000}').toString("base64url")}.ab`,
  "https://oyunlar.example/nar?cashierUrl=https://site.example/para",
  "https://oyunlar.example/nar?expires=1700000000&signature=ab12",
];
const LASTING = [
  (symbol) => `${HOST}/gs2c/openGame.do?gameSymbol=${symbol}&lang=en`,
  (symbol) => `${HOST}/hub-demo/openGame.do?lang=tr&gameSymbol=${symbol}`,
];
const PASSING = [
  (symbol) => `${HOST}/gs2c/html5Game.do?extGame=1&symbol=${symbol}&mgckey=stylename@generic~SESSION@0`,
  (symbol) => `https://ayna.example/gs2c/openGame.do?gameSymbol=${symbol}&cashierUrl=https://a.example/`,
  (symbol) => `${HOST}/gs2c/openGame.do?lobbyUrl=https%3A%2F%2Fa.example&gameSymbol=${symbol}`,
];

const escaped = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
const frame = (address) => `<iframe\n  width="100%" src="${escaped(address)}"></iframe>`;
const WRAPPINGS = [
  (html) => `[ham]${btoa(html)}[/ham]`,
  (html) => `[ham]${btoa(encodeURIComponent(html))}[/ham]`,
  (html) => `[kod icerik="${encodeURIComponent(html)}"]`,
  (html) => `<div data-icerik="${escaped(html)}"></div>`,
  (html) => JSON.stringify({ html }).replaceAll("/", "\\/"),
  (html) =>
    `<!-- wp:kod ${JSON.stringify({ html }).replaceAll("<", "\\u003c").replaceAll(">", "\\u003e").replaceAll("&", "\\u0026")} /-->`,
];

const entries = fc.constantFrom(...CATALOGUE);
const check = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 2027, numRuns: 150 });

test("every code of the catalogue is found in its addresses", () => {
  for (const { symbol } of CATALOGUE)
    for (const text of [...Object.values(addressesOf(symbol)), symbol, `/uploads/${symbol}_200x200.png`]) {
      expect(symbolsIn(text)).toEqual([symbol]);
      expect(firstSymbolIn(text)).toBe(symbol);
    }
});

test("a frame is found under any two wrappings", async () => {
  const posts = WRAPPINGS.flatMap((outer, a) =>
    WRAPPINGS.map((inner, b) => ({ title: `Nar ${a} ${b}`, html: outer(inner(frame(`${OWN}${a}${b}`))) })),
  );
  expect(await added(exportOf(...posts))).toEqual(
    Object.fromEntries(posts.map(({ title }) => [title, OWN + title.replace(/\D/g, "")])),
  );
});

test("a post's game has the catalogue's address, or else the provider's, or else its own safe frame", () => {
  const wrappings = fc.array(fc.constantFrom(...WRAPPINGS), { maxLength: 2 });
  const ways = [...LASTING, ...PASSING].flatMap((addressOf) => [
    (symbol, wrap) => ({ html: wrap(frame(addressOf(symbol))) }),
    (symbol) => ({ fields: { alan: addressOf(symbol) } }),
    (symbol) => ({ html: `<!-- wp:a/b ${JSON.stringify({ c: addressOf(symbol) })} /-->` }),
  ]);
  ways.push(
    (symbol) => ({ html: `[oyna kod="${symbol}"]` }),
    (symbol) => ({ fields: { kod: symbol } }),
  );
  return check(
    entries,
    fc.constantFrom("title", "code", "newCode", "nothing"),
    fc.constantFrom(...ways),
    wrappings,
    fc.constantFrom("", OWN, ...UNSAFE),
    fc.boolean(),
    async (entry, knownBy, way, wraps, address, isInField) => {
      const wrap = (html) => wraps.reduce((inner, wrapping) => wrapping(inner), html);
      const symbol = { code: entry.symbol, newCode: "vs20yepyeni" }[knownBy];
      const { html = "", fields = {} } = symbol ? way(symbol, wrap) : {};
      const other = address && wrap(frame(address));
      const post = {
        title: knownBy === "title" ? `${entry.title} Demo Oyna` : "Nar",
        html: html + (isInField ? "" : other),
        fields: { ...fields, game_link: BETTING, kurucu: isInField ? other : "" },
      };
      const expected = {
        title: { [entry.title]: providers(entry.symbol) },
        code: { [entry.title]: providers(entry.symbol) },
        newCode: { Nar: providers("vs20yepyeni") },
        nothing: address === OWN ? { Nar: OWN } : {},
      };
      expect(await added(exportOf(post))).toEqual(expected[knownBy]);
    },
  );
});

test("a row's address counts only under a frame's heading or for another game, and never if it is unsafe", () =>
  check(
    entries,
    fc.constantFrom("title", "code", "newCode", "nothing"),
    fc.constantFrom("Iframe URL", "embed url", "URL", "game url"),
    fc.constantFrom(...LASTING, ...PASSING),
    fc.constantFrom(OWN, ...UNSAFE),
    fc.boolean(),
    async (entry, knownBy, heading, addressOf, other, isStored) => {
      clear();
      const title = knownBy === "title" ? entry.title : "Nar";
      const symbol = knownBy === "newCode" ? "vs20yepyeni" : entry.symbol;
      const hasCode = knownBy === "code" || knownBy === "newCode";
      const address = hasCode ? addressOf(symbol) : other;
      const before = isStored ? "https://onceki.example/a" : undefined;
      if (isStored) await createGame(COMMAND, { title, iframeUrl: before, coverUrl: "/images/a.webp" });
      await run(
        stringify([
          ["title", "cover", heading],
          [title, "/images/a.webp", address],
        ]),
        { update: true },
      );

      const isSafe = hasCode ? LASTING.includes(addressOf) : other === OWN;
      const isTaken = isSafe && (/iframe|embed/i.test(heading) || knownBy === "nothing");
      const otherwise = before ?? (knownBy === "nothing" ? undefined : providers(symbol));
      expect(stored()[title]).toBe(isTaken ? address : otherwise);
    },
  ));

test("a cover or an unknown column names a row's game, and the preview names the address that is left out", async () => {
  const { coverUrl, iframeUrl } = addressesOf("vs25wolfgold");
  const file = `title;URL;cover;Link\nKurt;https://eski.example/kurt/;${coverUrl};\nÖteki Kurt;;;${iframeUrl}\nNar;${BETTING};/images/a.png;`;
  expect(await added(file)).toEqual({ Kurt: iframeUrl, "Öteki Kurt": iframeUrl });
  expect(await plan(file)).toMatchObject({
    framesLeftOut: [2],
    rows: { bad: [{ at: 4, detail: expect.stringContaining("bahis") }] },
  });
});

test.each([
  [{ title: "Gates of Olympus", html: '[oyun id="45958"]' }, "vs20olympgate"],
  [{ title: "Olimpos", html: `<img src="${addressesOf("vs20olympgate").coverUrl}">` }, "vs20olympgate"],
  [{ title: "Wolf Gold", html: `<a href="${providers("vs20olympgate")}">Benzeri</a>` }, "vs25wolfgold"],
  [{ title: "Nar", html: `${frame(OWN)}<img src="${addressesOf("vs20olympgate").coverUrl}">` }, OWN],
  [{ title: "Nar", html: `<!-- wp:acf/demo {"data":{"demo_url":"${OWN}"}} /-->` }, OWN],
  [{ title: "Nar", html: `[iframe ${OWN} 600 400]` }, OWN],
  [{ title: "Nar", html: `<div class="oyun-kutusu" data-src="${OWN}"><button>Oyna</button></div>` }, OWN],
  [{ title: "Nar", html: `<div data-demo-url="${OWN}"></div>` }, OWN],
  [{ title: "Nar", html: `<div class="paylas" data-url="${OWN}" data-game-link="${OWN}"></div>` }, undefined],
  [{ title: "Nar", html: frame("https://beta.oyunlar.example/a") }, "https://beta.oyunlar.example/a"],
  [{ title: "Nar", html: `[game_button url="${OWN}"]<!-- ${frame(OWN)} -->` }, undefined],
  [{ title: "Nar", fields: { demo_link: OWN, game_button_url: OWN, ad_code: frame(OWN) } }, undefined],
])("the game of %j is %s", async (post, game) =>
  expect(Object.values(await added(exportOf(post)))[0]).toBe(game?.startsWith("vs") ? providers(game) : game),
);

test.each([...UNSAFE, "https://www.site.example/tr/"])("%s is no game's frame", async (address) =>
  expect(await added(exportOf({ title: "Nar", html: frame(address) }))).toEqual({}),
);

test.each([
  "https://netent-static.casinomodule.com/games/nar_mobile_html/game/nar.xhtml?gameId=nar&sessId=DEMO-1",
  "https://asccw.playngonetwork.com/casino/ContainerLauncher?pid=2&gid=nar&channel=desktop&practice=1",
  "https://static-live.hacksawgaming.com/1067/1.2.0/index.html?gameid=1067&mode=2&partner=demo&lobbyurl=https://www.hacksawgaming.com",
  "https://demo.nolimitcdn.com/loader/game-loader.html?game=Nar&operator=FANPAGE_DEMO",
  "https://game-launcher-lux.isoftbet.com/134/200187?lang=en&cur=EUR&mode=0",
  "https://cdn.example/casino/launcher.html?gameid=nar&moneymode=fun&partnerid=1",
  "https://toplayici.example/iframe/1234?token=abc&ref=eski",
  "https://oyunlar.example/?game=nar",
  "https://nar.oyunlar.example/",
  "https://oyunlar.example/nar",
])("%s is a demo", async (address) =>
  expect(await added(exportOf({ title: "Nar", html: frame(address) }))).toEqual({ Nar: address }),
);

test("the preview names a frame that it refuses", async () => {
  const { moving } = await plan(exportOf({ title: "Nar", html: frame("https://site.example/L?tag=d_1") }));
  expect(moving.posts[0].why).toContain("(site.example) bir bahis sitesinin");
});

test("each field is asked about once, and a choice counts for every post", async () => {
  const file = exportOf(
    { title: "Book of Dead", fields: { game_external_link: BETTING, _slot_demo_mode_url: OWN } },
    { title: "Nar", fields: { swf_url: `${OWN}nar`, thumbnail_url: "https://a.example/a.png" } },
    { title: "Wolf Gold", fields: { swf_url: `${OWN}kurt`, game_external_link: BETTING } },
  );
  expect((await plan(file)).fields).toEqual([
    { name: "_slot_demo_mode_url", posts: 1, example: OWN, isDemo: true },
    { name: "game_external_link", posts: 2, example: BETTING, isDemo: false, unsafe: "betting" },
    { name: "swf_url", posts: 2, example: `${OWN}nar`, isDemo: false },
  ]);
  const wolf = { "Wolf Gold": providers("vs25wolfgold") };
  expect(await added(file)).toEqual({ "Book of Dead": OWN, ...wolf });
  const demoFields = ["game_external_link", "swf_url"];
  expect(await added(file, { demoFields })).toEqual({ Nar: `${OWN}nar`, ...wolf });
  expect(await added(file, { demoFields, ownFrames: { 3: true } })).toMatchObject({
    "Wolf Gold": `${OWN}kurt`,
  });
});

test("in a table of posts, only a frame's column overrides the catalogue", async () => {
  const file = `post_title;post_content;Iframe URL;demo url\nWolf Gold;a;${OWN};\nSugar Rush;a;${BETTING};${OWN}`;
  expect(await added(file)).toEqual({ "Wolf Gold": OWN, "Sugar Rush": providers("vs20sugarrush") });
});

test("titles that the form accepts side by side are different games, with or without ids", async () => {
  const games = {
    "Şans + Kader": providers("vs25wolfgold"),
    "Şans & Kader": providers("vs25wolfgold"),
    "Şans - Kader": OWN,
    "Sugar Rush": OWN,
    "Sugar Rush!": LASTING[0]("vs20sugarrush"),
  };
  const rows = Object.entries(games).map(([title, address]) => [
    title,
    "/images/a.webp",
    address,
    "",
    "Hayır",
    "Hayır",
  ]);
  const headers = ["Oyun Adı", "Kapak Resmi URL", "Iframe URL", "Açıklama", "Favori", "Gizli"];
  await run(stringify([headers, rows[0]]));
  await run(stringify([headers, ...rows.toReversed()]));
  expect(stored()).toEqual(games);
  expect((await plan(stringify([headers, ...rows]), { update: true })).counts.unchanged).toBe(rows.length);

  await createGame(COMMAND, { title: "Elle", coverUrl: "/images/a.webp", iframeUrl: PASSING[0]("vs20nar") });
  const [before, file] = [stored(), await buffer(exportGames())];
  clear();
  const posts = ["Şans + Kader", "Şans - Kader"].map((title, at) => ({ title, html: frame(OWN + at) }));
  expect(Object.keys(await added(exportOf(...posts)))).toHaveLength(2);
  await run(file);
  expect(stored()).toEqual(before);
});

test("a zipped export is read, in however many parts, and any other archive is to be unzipped", async () => {
  const zip = (files, level = 1) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
      level,
    });
  const [wolf, sugar] = ["Wolf Gold", "Sugar Rush"].map((title, id) => item({ title }, id));
  const parts = {
    "site/a.000.xml": channelOf(wolf),
    "site/a.001.xml": channelOf(sugar),
    "__MACOSX/._a.xml": "",
  };
  for (const level of [0, 1]) expect((await plan(zip(parts, level))).counts.added).toBe(2);
  for (const files of [{ "a.csv": "title\nWolf Gold" }, { ...parts, "b.xml": channelOf(wolf, "baska") }])
    await expect(plan(zip(files))).rejects.toThrow("Arşivi açın");
  await expect(plan(zip({ ...parts, "site/a.000.xml": channelOf(wolf).slice(0, -20) }))).rejects.toThrow(
    "sonu eksik",
  );

  const large = Buffer.from(zip(parts, 0));
  // The unpacked size that the archive's directory states.
  large.writeUInt32LE(61 * 1024 * 1024, large.indexOf("PK\x01\x02") + 24);
  await expect(plan(large)).rejects.toThrow("açılınca 60 MB");
});
