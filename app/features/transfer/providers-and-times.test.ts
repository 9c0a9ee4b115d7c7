import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import writeSheet from "write-excel-file/node";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { providerAddressesOf } from "~/features/catalogue/hosts";
import { getGame } from "~/features/games/games.server";
import { createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { isShown } from "~/features/items/publishing";
import { getPage } from "~/features/pages/pages.server";
import { exportGames } from "./export.server";
import { applyImport, planImport } from "./import.server";
import { instantOfWritten, writeInstant } from "./instants.server";
import { readGameFile } from "./read-file.server";

const AT = "2027-03-29T11:05:00.000Z";
const OWN = { coverUrl: "/images/a.webp", iframeUrl: "https://oyun.example/a" };

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-03-01T09:00:00Z") });
  openDatabase(":memory:");
  await migrate();
});
afterEach(() => vi.useRealTimers());

async function run(file, update = false) {
  const plan = await planImport(await readGameFile(Buffer.from(file)), { update });
  await applyImport(COMMAND, plan, { skipBad: true });
  return plan;
}
const game = (id) => getGame(id, { withHidden: true });

test.each([
  "29.03.2027 14:05",
  "29.3.2027 14.05",
  "29/03/2027 14:05:00",
  "3/29/2027 2:05 PM",
  "29 Mart 2027 Pazartesi, saat 14:05",
  "March 29, 2027 at 2:05pm",
  "2027-03-29 14:05",
  "2027/03/29T14:05",
  "2027-03-29T11:05:00Z",
  "2027-03-29 11:05:00 UTC",
  "2027-03-29T12:05:00.000+01:00",
  "2027-03-29 14:05:00+03",
])("%s is five past two in Istanbul", (text) => expect(instantOfWritten(text)).toBe(Date.parse(AT)));

test.each(["03/04/2027", "30.02.2027", "29.03.27", "29.03.2027 25:00", "Mart 2027", "yarın", "46475"])(
  "%s is refused, and not guessed at",
  async (text) => {
    const { rows } = await run(`Oyun Adı;Yayın Zamanı\nWolf Gold;${text}`);
    expect(rows.bad[0].detail).toContain(`"${text}" değil`);
  },
);

test("any instant is read as it was written", () =>
  fc.assert(
    fc.property(fc.integer({ min: 1e12, max: 4e12 }), fc.constantFrom(1, 1000, 60_000), (any, unit) => {
      const instant = any - (any % unit);
      expect(instantOfWritten(writeInstant(instant))).toBe(instant);
    }),
    { seed: 7 },
  ));

test("a workbook's own date keeps its time, as does the API's JSON, and an export changes nothing", async () => {
  const cell = { value: new Date("2027-03-29T14:05:00Z"), format: "dd.mm.yyyy" };
  await run(
    await writeSheet([
      ["Oyun Adı", "Yayın Zamanı"],
      ["Wolf Gold", cell],
    ]).toBuffer(),
  );
  await run(JSON.stringify([{ title: "Nar", ...OWN, publishAt: AT, provider: { name: "NetEnt" } }]));
  await run("Oyun Adı;Yayın Zamanı\nSugar Rush;");
  expect(await game("wolf-gold")).toMatchObject({ publishAt: AT });
  expect(await game("nar")).toMatchObject({ publishAt: AT, provider: "NetEnt" });
  expect((await run(await buffer(exportGames()), true)).counts).toMatchObject({ unchanged: 3 });
});

test.each(["Sağlayıcı", "provider", "Oyun Sağlayıcısı", "Game Provider"])(
  "a provider under %s takes the site's spelling, or else the file's first",
  async (header) => {
    await createGame(COMMAND, { title: "Eski", ...OWN, provider: "Play'n GO", isHidden: true });
    const typed = ["pragmatic play", "PRAGMATİC", "", "playn go", "NetEnt", "netent"];
    await run(
      [`Oyun Adı;Sembol;${header}`, ...typed.map((name, at) => `G${at};vs20yeni${at};${name}`)].join("\n"),
    );
    const stored = await Promise.all(typed.map(async (_, at) => (await game(`g${at}`)).provider));
    expect(stored).toEqual([...Array(3).fill("Pragmatic Play"), "Play'n GO", "NetEnt", "NetEnt"]);
  },
);

test("a code or a cover under Iframe URL gives the provider's address, as in the form", async () => {
  await run(`Oyun Adı;Iframe URL\nBir;VS20bir\nİki;${providerAddressesOf("vs20iki").coverUrl}`);
  for (const id of ["bir", "iki"]) expect(await game(id)).toMatchObject(providerAddressesOf(`vs20${id}`));
});

function exportOf(...posts) {
  const items = posts.map(
    ({ title, html = "Metin.", status = "publish", date = "2024-05-01 10:00:00", more = "" }, at) =>
      `<item><title>${title}</title><link>https://eski.example/y-${at}/</link>
      <content:encoded><![CDATA[${html}]]></content:encoded><wp:post_id>${at + 1}</wp:post_id>
      <wp:post_type>post</wp:post_type><wp:status>${status}</wp:status><wp:post_date>${date}</wp:post_date>${more}</item>`,
  );
  return `<?xml version="1.0"?><rss><channel><link>https://eski.example</link><wp:wxr_version>1.2</wp:wxr_version>${items.join("")}</channel></rss>`;
}
const FRAME = '<iframe src="https://oyun.example/nar"></iframe>';
const SCHEDULED = { status: "future", date: "2027-03-29 14:05:00" };

test.each(["provider", "game-provider", "oyun_saglayici", "provider_cat", "vendor"])(
  "WordPress's taxonomy %s gives the provider, and no category",
  async (taxonomy) => {
    const more = `<category domain="${taxonomy}" nicename="playn-go">Play&amp;#8217;n GO</category>`;
    expect((await run(exportOf({ title: "Nar", html: FRAME, more }))).newCategories).toEqual([]);
    expect(await game("nar")).toMatchObject({ provider: "Play’n GO", categories: [] });
  },
);

test("WP All Export's column gives the provider, and a scheduled row its time", async () => {
  await run(`Title,Content,Post Type,Status,Date,Providers
Wolf Gold,Metin,post,future,2027-03-29 14:05:00,Hepsi>pragmatic play|Başka`);
  expect(await game("wolf-gold")).toMatchObject({
    provider: "Pragmatic Play",
    isHidden: false,
    publishAt: AT,
  });
});

test("scheduled posts appear at their time, and published ones keep their date", async () => {
  const inUtc = {
    date: "2027-03-29 11:05:00",
    more: "<wp:post_date_gmt>2027-03-29 11:05:00</wp:post_date_gmt>",
  };
  await run(
    exportOf(
      { title: "Wolf Gold", ...SCHEDULED },
      { title: "Duyuru", ...SCHEDULED, ...inUtc },
      { title: "Şifreli", ...SCHEDULED, more: "<wp:post_password>a</wp:post_password>" },
      { title: "Sugar Rush" },
      { title: "Rehber" },
    ),
  );
  const items = [await game("wolf-gold"), await getPage("duyuru"), await getPage("sifreli")];
  expect(items.slice(0, 2)).toMatchObject(Array(2).fill({ publishAt: AT, article: "Metin." }));
  expect(items.map(isShown)).toEqual([false, false, false]);
  vi.setSystemTime(AT);
  expect(items.map(isShown)).toEqual([true, true, false]);
  for (const item of [await game("sugar-rush"), await getPage("rehber")])
    expect(item.publishedAt).toBe("2024-05-01T07:00:00.000Z");
});

test("a scheduled post neither hides a game that is shown, nor gets onto its page early", async () => {
  await createGame(COMMAND, { title: "Wolf Gold", ...OWN });
  await run(exportOf({ title: "Wolf Gold", ...SCHEDULED }));
  expect(await game("wolf-gold")).toMatchObject({ publishAt: null, isHidden: false, article: "" });
  expect(await getPage("wolf-gold")).toMatchObject({ isHidden: true, article: "Metin." });
});
