import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";

let makara, dashboard;
beforeAll(async () => {
  makara = await startMakara({ env: { STARTER_GAMES: "0", TZ: "America/Los_Angeles" } });
  dashboard = await openDashboard(makara);
});
beforeEach(() => {
  for (const table of ["games", "ads", "trash"]) makara.sql(`delete from ${table}`);
});
afterAll(() => makara.stop());

const GAME = { title: "Işık", coverUrl: "https://example.com/a.webp", iframeUrl: "https://example.com/oyun" };
const AD = { name: "Kahve", href: "https://example.com/", adType: "square", isActive: "on" };
const all = async (kind) => (await makara.admin("GET", `/api/${kind}`)).body.data;
const twice = (path, fields) => Promise.all([dashboard.post(path, fields), dashboard.post(path, fields)]);
const rowsOf = ({ words }, pattern) => words.match(pattern) ?? [];

/** What a dialog's hidden fields hold when it is opened now. */
async function opened(path) {
  const base = /name="base" value="([^"]*)/
    .exec((await dashboard.get(path)).text)[1]
    .replaceAll("&quot;", '"');
  return { ...JSON.parse(base), base };
}

describe("a dialog that was opened before someone else's change", () => {
  test("saves only its own, and leaves theirs", async () => {
    const [game, ad] = [await makara.addGame(GAME), await makara.addAd({})];
    const paths = [`/games/edit/${game._id}`, `/campaigns/edit/${ad._id}`];
    const [gameForm, adForm] = await Promise.all(paths.map(opened));
    await makara.admin("PUT", `/api/games/${game._id}`, { description: "Bu arada", isHidden: true });
    await makara.admin("PUT", `/api/ads/${ad._id}`, { isActive: false, weight: 7 });
    await dashboard.post(paths[0], { ...gameForm, title: "Yeni" });
    await dashboard.post(paths[1], { ...adForm, name: "Yeni" });
    expect(await all("games")).toMatchObject([{ title: "Yeni", description: "Bu arada", isHidden: true }]);
    expect(await all("ads")).toMatchObject([{ name: "Yeni", isActive: false, weight: 7 }]);
  });

  test("asks about a field that both changed, and again if it changes once more", async () => {
    const { _id } = await makara.addGame({ ...GAME, description: "Bir\nİki" });
    const path = `/games/edit/${_id}`;
    const mine = { ...(await opened(path)), title: "Benim", description: "Bir\r\nİki", isFavorite: "on" };
    const rename = (title) => makara.admin("PUT", `/api/games/${_id}`, { title, description: "Onların" });
    await rename("Onun");
    expect((await dashboard.post(path, mine)).words).toMatch(
      /Oyun Adı Sizin Yazdığınız +Benim Şu An Kayıtlı Olan +Onun/,
    );

    await rename("Üçüncü");
    expect((await dashboard.post(path, { ...mine, "seen.title": "Onun", "keep.title": "mine" })).status).toBe(
      409,
    );
    expect(await all("games")).toMatchObject([{ title: "Üçüncü", isFavorite: false }]);
    await dashboard.post(path, { ...mine, "seen.title": "Üçüncü", "keep.title": "theirs" });
    expect(await all("games")).toMatchObject([{ title: "Üçüncü", description: "Onların", isFavorite: true }]);
  });

  test("keeps both people's ticks, and takes away what either unticked", async () => {
    const { _id } = await makara.addGame({ ...GAME, categories: ["meyve", "seker"] });
    const form = await opened(`/games/edit/${_id}`);
    await makara.admin("PUT", `/api/games/${_id}`, { categories: ["megaways", "meyve"] });
    await dashboard.post(`/games/edit/${_id}`, { ...form, categories: ["seker", "mitoloji"] });
    expect(await all("games")).toMatchObject([{ categories: ["megaways", "mitoloji"] }]);
  });

  test("shows two covers that clash as pictures", async () => {
    const { _id } = await makara.addGame(GAME);
    const form = await opened(`/games/edit/${_id}`);
    await makara.admin("PUT", `/api/games/${_id}`, { coverUrl: "/uploads/onun.webp" });
    const { text } = await dashboard.post(`/games/edit/${_id}`, { ...form, coverUrl: "/uploads/benim.webp" });
    expect(/<fieldset.*?<\/fieldset>/s.exec(text)[0].match(/(?<=<img src=")[^"]+/g)).toEqual([
      "/uploads/benim.webp",
      "/uploads/onun.webp",
    ]);
  });

  test("keeps what was typed when its game has been deleted", async () => {
    const { _id } = await makara.addGame(GAME);
    const form = await opened(`/games/edit/${_id}`);
    await makara.admin("DELETE", `/api/games/${_id}`);
    const { words } = await dashboard.post(`/games/edit/${_id}`, { ...form, description: "Uzun bir metin" });
    expect(words).toMatch(/Oyun güncellenemedi: Oyun bulunamadı.*Uzun bir metin/s);
  });
});

describe("a notice", () => {
  const after = async (path, fields) => (await dashboard.follow(await dashboard.post(path, fields))).words;

  test("counts what was really done", async () => {
    const [first, second] = [
      await makara.addGame(GAME),
      await makara.addGame({ title: "Gizli", isHidden: true }),
    ];
    expect(await after("", { intent: "hide", id: [first._id, second._id] })).toContain(
      "1 oyun gizlendi, 1 oyun zaten öyleydi",
    );
    await makara.admin("DELETE", `/api/games/${first._id}`);
    const path = `/games/delete?id=${first._id}&id=${second._id}`;
    expect(await after(path)).toMatch(/1 oyun silindi +Geri Al/);
    expect(await after(path)).toContain("Oyun zaten silinmişti");
  });

  test.each([
    ["games", "/games/new", GAME, "Oyun eklendi"],
    ["ads", "/campaigns/new", AD, "Reklam eklendi"],
  ])("doesn't say that a resent form added one of the %s that is gone", async (kind, path, fields, added) => {
    const sent = { formId: `gone-${kind}`, ...fields };
    expect(await after(path, sent)).toContain(added);
    await makara.admin("DELETE", `/api/${kind}/${(await all(kind))[0]._id}`);
    const words = await after(path, sent);
    expect([words.includes(added), words.includes("sonradan silinmiş"), await all(kind)]).toEqual([
      false,
      true,
      [],
    ]);
  });

  test("after deleting the last page's last game is on the page before", async () => {
    const oldest = await makara.addGame(GAME);
    for (const title of "abcde") await makara.addGame({ title });
    expect(await after(`/games/delete?gamePage=2&id=${oldest._id}`)).toContain("Sayfa 1 / 1");
    expect((await dashboard.get("?gamePage=2")).words).not.toContain("Sayfa 2 / 1");
  });
});

test("a form takes numbers, addresses and line breaks as they are pasted", async () => {
  await dashboard.post("/campaigns/new", {
    ...AD,
    href: "\u200ewww.sponsor.example/a\u200b",
    maxImpressions: "10 000",
  });
  expect(await all("ads")).toMatchObject([{ href: "https://www.sponsor.example/a", maxImpressions: 10_000 }]);
  const description = Array(20).fill("a".repeat(99)).join("\n");
  await dashboard.post("/games/new", { ...GAME, description });
  expect(await all("games")).toMatchObject([{ description }]);
});

test("a game's form keeps what was typed, and takes the rest from a provider's address", async () => {
  const iframeUrl = "https://demogamesfree.pragmaticplay.net/gs2c/openGame.do?gameSymbol=vs20olympgate";
  await dashboard.post("/games/new", {
    title: "Gates of Olympus",
    iframeUrl,
    categories: "",
    rtp: "",
    reels: "7",
  });
  expect(await all("games")).toMatchObject([
    {
      categories: ["dusen-semboller", "mitoloji"],
      rtp: 96.5,
      reels: 7,
      coverUrl: expect.stringMatching(/vs20olympgate_200x200_NB.webp$/),
    },
  ]);
  expect((await dashboard.post("/games/new", { ...GAME, coverUrl: "" })).words).toContain(
    "Kapak Resmi URL gerekli",
  );
});

test("only the fields that a form lists wait for a new sign-in", async () => {
  const fields = { kept: "title formId", formId: "bekleyen", title: "Başlık", botToken: "sır-değeri" };
  const { location } = await dashboard.post("/admin/login?resent&next=/admin/dashboard/games/new", fields);
  expect((await dashboard.get(location)).text).toContain('value="Başlık"');
  expect(JSON.stringify(makara.sql("select * from drafts"))).not.toContain("sır-değeri");
});

describe("a form that is sent twice", () => {
  test.each([
    ["games", "/games/new", GAME],
    ["ads", "/campaigns/new", AD],
  ])("adds one of the %s", async (kind, path, fields) => {
    const sent = { formId: kind, ...fields };
    const answers = [...(await twice(path, sent)), await dashboard.post(path, sent)];
    expect(answers.map(({ status }) => status)).toEqual([303, 303, 303]);
    expect(await all(kind)).toHaveLength(1);
  });

  test("leaves a switch as it was asked for, and deletes without complaint", async () => {
    const [game, ad] = [await makara.addGame(GAME), await makara.addAd({})];
    await twice("", { intent: "isActive", id: ad._id, isActive: "false" });
    expect(await all("ads")).toMatchObject([{ isActive: false }]);

    const answers = [
      ...(await twice(`/games/delete?id=${game._id}`)),
      ...(await twice(`/campaigns/delete/${ad._id}`)),
    ];
    expect(answers.map(({ status }) => status)).toEqual([303, 303, 303, 303]);
    expect([await all("games"), await all("ads")]).toEqual([[], []]);
  });
});

describe("an ad's terms", () => {
  test("days are Istanbul's, and the last one is included", async () => {
    const terms = { startsAt: "2027-03-09", endsAt: "2027-03-09", weight: " 7 ", maxImpressions: "10.000" };
    await dashboard.post("/campaigns/new", { ...AD, ...terms });
    expect(await all("ads")).toMatchObject([
      {
        startsAt: "2027-03-08T21:00:00.000Z",
        endsAt: "2027-03-09T21:00:00.000Z",
        weight: 7,
        maxImpressions: 10_000,
      },
    ]);
  });

  test("an hour set through the API stays until its day is changed", async () => {
    const hours = { startsAt: "2027-03-09T11:30:00.000Z", endsAt: "2027-03-20T11:30:00.000Z" };
    const path = `/campaigns/edit/${(await makara.addAd(hours))._id}`;
    expect((await dashboard.get(path)).text).toMatch(/value="2027-03-09".*value="2027-03-20"/);
    await dashboard.post(path, { ...AD, startsAt: "2027-03-09", endsAt: "2027-03-20" });
    expect(await all("ads")).toMatchObject([hours]);
    await dashboard.post(path, { ...AD, startsAt: "", endsAt: "2027-03-21" });
    expect(await all("ads")).toMatchObject([{ startsAt: null, endsAt: "2027-03-21T21:00:00.000Z" }]);
  });

  test.each([
    [{ startsAt: "2027-02-30" }, "Başlangıç geçerli bir gün olmalı"],
    [{ endsAt: "yarın" }, "Bitiş geçerli bir gün olmalı"],
    [{ startsAt: "2027-03-10", endsAt: "2027-03-09" }, "Bitiş, başlangıçtan sonra olmalı"],
    ...["0", "101", "1,5", "1.5", "1e1", "çok"].map((weight) => [
      { weight },
      "Ağırlık 1 ile 100 arasında bir tam sayı olmalı",
    ]),
    [{ maxImpressions: "-5" }, "Gösterim Sınırı 1 ile 1.000.000.000 arasında bir tam sayı olmalı"],
  ])("%o gets a message beside its field, together with the others'", async (typed, message) => {
    const { status, text } = await dashboard.post("/campaigns/new", { ...AD, name: "", ...typed });
    expect(status).toBe(400);
    const besideFields = [...text.matchAll(/<p id="[^"]*error"[^>]*>([^<]*)/g)].map((match) => match[1]);
    expect(besideFields).toEqual(["Reklam Adı gerekli", message]);
    for (const value of Object.values(typed)) expect(text).toContain(`value="${value}"`);
    expect(await all("ads")).toEqual([]);
  });
});

describe("the tables", () => {
  test("games are searched, sorted and paged, and each way of being empty has its words", async () => {
    expect((await dashboard.get()).words).toContain("Henüz oyun eklenmemiş");
    for (const number of [1, 2, 3, 4, 5, 6]) await makara.addGame({ title: `Işık${number}` });
    makara.sql("update games set plays = (substr(title, 5) * 3) % 7 * 100");
    const shown = async (query) => rowsOf(await dashboard.get(query), /(?<=Işık)\d/g).join("");

    expect(await shown("")).toBe("65432");
    expect(await shown("?gameSort=asc")).toBe("53164");
    expect(await shown("?gameSort=desc&gamePage=2")).toBe("5");
    expect(await shown("?q=isik4")).toBe("4");
    expect(await shown("?gameSort=up&gamePage=-1")).toBe("65432");
    expect((await dashboard.get()).words).toContain(
      "Toplam Oyun 6 Toplam Tıklama 0 Günlük Ortalama Ziyaret 70",
    );
    expect((await dashboard.get("?gamePage=3")).words).toContain("Bu sayfada gösterilecek oyun yok");
    expect((await dashboard.get("?q=%25")).words).toContain('"%" aramasına uyan oyun yok');
  });

  test("so are ads, with a filter", async () => {
    expect((await dashboard.get()).words).toContain("Henüz reklam eklenmemiş");
    await makara.addAd({ name: "Afiş-a", isActive: false });
    expect((await dashboard.get("?adFilter=square")).words).toContain(
      "Seçilen filtreye uygun reklam bulunamadı",
    );
    await makara.addAd({ name: "Afiş-b", adType: "square", isSplash: true });
    for (const letter of "cdefghijk") await makara.addAd({ name: `Afiş-${letter}`, adType: "square" });
    makara.sql("update ads set impressions = 500, clicks = 5 where name = 'Afiş-c'");
    makara.sql("update ads set impressions = 100, clicks = 9 where name = 'Afiş-d'");
    const shown = async (query) => rowsOf(await dashboard.get(query), /(?<=Afiş-)\w/g).join("");

    expect(await shown("")).toBe("kjihgfedcb");
    expect(await shown("?adFilter=horizontal")).toBe("a");
    expect(await shown("?adFilter=splash")).toBe("b");
    expect(await shown("?adFilter=active&adSort=impressions-desc")).toBe("cdkjihgfeb");
    expect(await shown("?adSort=clicks-asc&adPage=2")).toBe("d");
    expect((await dashboard.get()).words).toContain("Kare 100 9 %9,00");
    expect((await dashboard.get("?adPage=3")).words).toContain("Bu sayfada gösterilecek reklam yok");
  });

  test("a selection says which of it was gone, and a senseless request changes nothing", async () => {
    const { _id } = await makara.addGame(GAME);
    const gone = await dashboard.post("", { intent: "hide", id: [_id, "gone"] });
    expect((await dashboard.follow(gone)).words).toContain("1 oyun gizlendi, 1 oyun bu arada silinmiş");
    await dashboard.post("", { intent: "show", id: _id });
    expect((await dashboard.post("", { intent: "hide" })).words).toContain("Önce bir satır seçin");
    expect((await dashboard.post("", { intent: "constructor", id: _id })).words).toContain(
      "İstek anlaşılamadı",
    );
    expect(await all("games")).toMatchObject([{ isHidden: false }]);
  });
});

test("the dialog of something that is gone is a 404", async () => {
  for (const path of ["/games/edit/gone", "/campaigns/edit/gone"]) {
    expect(await dashboard.get(path)).toMatchObject({
      status: 404,
      words: expect.stringMatching(/Hata: \S+ bulunamadı/),
    });
  }
});

test("the picker counts a game as added by its title or by its cover, and filters by that", async () => {
  await makara.addGame({ title: "SWEET BONANZA" });
  const picked = await dashboard.get("/games/new?pick=vs20olympgate");
  await makara.addGame({
    title: "Başka Ad",
    coverUrl: /name="coverUrl" value="([^"]+)"/.exec(picked.text)[1],
  });

  const added = (await dashboard.get("/games/pick?filter=added")).words;
  expect(added).toContain("Gates of Olympus Eklendi Sweet Bonanza Eklendi Sayfa 1 / 1 Toplam 2 oyun");
  const others = (await dashboard.get("/games/pick?filter=notAdded&page=999")).words;
  expect(others).toContain("Sayfa 111 / 111 Toplam 666 oyun · 6 tanesi gösteriliyor");
  expect(others).not.toContain("Eklendi");
});
