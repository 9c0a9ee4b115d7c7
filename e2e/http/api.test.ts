import { formOf } from "../support/panel.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ADMIN, startMakara } from "../support/makara.js";

const GAME = { title: "Yeni", coverUrl: "https://example.com/a.png", iframeUrl: "https://example.com/play" };
const AD = {
  name: "Yeni",
  href: "https://example.com/",
  imageUrl: "https://example.com/a.png",
  adType: "square",
};

let makara;
let game;
let banner;
const at = (path) => path.replace(":game", game._id).replace(":ad", banner._id);
const stored = () => [makara.sql("select * from games"), makara.sql("select * from ads")];

beforeAll(async () => {
  makara = await startMakara({ env: { COUNT_LIMIT: "0" } });
  game = await makara.addGame({ title: "Işık Şöleni" });
  banner = await makara.addAd({ name: "Kahve" });
});
afterAll(() => makara.stop());

describe("a call that is refused changes nothing, and says why in Turkish", () => {
  async function expectRefusal(send, status, words) {
    const before = stored();
    const response = await send();
    expect(response.status).toBe(status);
    expect(response.body).toMatchObject({ success: false, error: expect.stringContaining(words) });
    expect(stored()).toEqual(before);
    return response;
  }

  test.each([
    ["POST", "/api/games", GAME],
    ["PUT", "/api/games/:game", GAME],
    ["DELETE", "/api/games/:game"],
    ["POST", "/api/games/gpt-description", { gameName: "x" }],
    ["POST", "/api/ads", AD],
    ["PUT", "/api/ads/:ad", AD],
    ["DELETE", "/api/ads/:ad"],
    ["PATCH", "/api/ads/:ad/toggle-active"],
    ["PATCH", "/api/ads/:ad/toggle-splash"],
    ["POST", "/api/upload/ad"],
    ["POST", "/api/auth/logout"],
    ["GET", "/api/stats"],
  ])("%s %s without a token", async (method, path, body) => {
    for (const headers of [{}, { Authorization: "Bearer 1234" }, { Authorization: "Basic YTpi" }]) {
      await expectRefusal(
        () => makara.call(method, at(path), body, headers),
        401,
        "Oturum bilgisi eksik. Lütfen tekrar giriş yapın.",
      );
    }
  });

  test.each([
    ["POST", "/api/games", "{", 400, "geçerli bir JSON değil"],
    ["POST", "/api/games", "", 400, "geçerli bir JSON değil"],
    ["POST", "/api/games", [], 400, "JSON nesnesi"],
    ["POST", "/api/ads", "null", 400, "JSON nesnesi"],
    ["PUT", "/api/ads/:ad", "7", 400, "JSON nesnesi"],
    ["POST", "/api/games", { ...GAME, title: "  ISIK  soleni" }, 409, "zaten var"],
    ["PUT", "/api/games/:game", { title: "wolf gold" }, 409, "zaten var"],
    ["POST", "/api/games", { ...GAME, description: "x".repeat(1_100_000) }, 413, "1 MB"],
    ["PATCH", "/api/ads/:ad/toggle-splash", undefined, 400, "Yalnızca kare"],
    ["POST", "/api/games/gpt-description", { gameName: "x" }, 503, "OPENAI_API_KEY"],
    ["POST", "/api/auth/login", { ...ADMIN, password: "yanlış" }, 401, "şifre hatalı"],
    ["GET", "/api/games/yok", undefined, 404, "Oyun bulunamadı"],
    ["PUT", "/api/games/yok", GAME, 404, "Oyun bulunamadı"],
    ["DELETE", "/api/games/yok", undefined, 404, "Oyun bulunamadı"],
    ["POST", "/api/games/yok/view", undefined, 404, "Oyun bulunamadı"],
    ["PUT", "/api/ads/yok", AD, 404, "Reklam bulunamadı"],
    ["DELETE", "/api/ads/yok", undefined, 404, "Reklam bulunamadı"],
    ["PATCH", "/api/ads/yok/toggle-active", undefined, 404, "Reklam bulunamadı"],
    ["POST", "/api/ads/yok/click", undefined, 404, "Reklam bulunamadı"],
    ["GET", "/api", undefined, 404, "adres yok"],
    ["POST", "/api/yok/yok", undefined, 404, "adres yok"],
    ["GET", "/api/games.data", undefined, 404, "adres yok"],
    ["GET", "/api/games/%E0%A4%A", undefined, 400, "anlaşılamadı"],
    ["DELETE", "/api/games", undefined, 405, "desteklemiyor"],
    ["OPTIONS", "/api/games", undefined, 405, "desteklemiyor"],
    ["GET", "/api/games/:game/view", undefined, 405, "desteklemiyor"],
    ["POST", "/api/ads/banner", undefined, 405, "desteklemiyor"],
    ["GET", "/api/auth/login", undefined, 405, "desteklemiyor"],
  ])("%s %s (%#)", async (method, path, body, status, words) => {
    await expectRefusal(() => makara.admin(method, at(path), body), status, words);
  });

  test.each([
    ["games", "title", "", "Oyun Adı gerekli"],
    ["games", "title", " \u200b ", "Oyun Adı gerekli"],
    ["games", "title", null, "Oyun Adı gerekli"],
    ["games", "title", 7, "metin olmalı"],
    ["games", "title", "x".repeat(121), "en fazla 120"],
    ["games", "title", "a\u0000b", "denetim karakteri"],
    ["games", "description", "x".repeat(2001), "en fazla 2.000"],
    ["games", "iframeUrl", "javascript:alert(1)", "http://"],
    ["games", "iframeUrl", "/uploads/a.webp", "http://"],
    ["games", "iframeUrl", "https://", "http://"],
    ["games", "coverUrl", "//example.com/a.png", "http://"],
    ["games", "coverUrl", "/uploads/../db/makara.sqlite", "http://"],
    ["games", "isFavorite", "false", "true ya da false"],
    ["ads", "name", {}, "metin olmalı"],
    ["ads", "href", "ftp://example.com/", "http://"],
    ["ads", "href", "https://example.com/\r\nSet-Cookie: a=b", "http://"],
    ["ads", "imageUrl", "data:image/png;base64,AA", "http://"],
    ["ads", "adType", "round", "yatay"],
    ["ads", "weight", 0, "1 ile 100"],
    ["ads", "weight", 1.5, "tam sayı"],
    ["ads", "maxImpressions", -1, "tam sayı"],
    ["ads", "startsAt", "2026-02-30T00:00:00Z", "geçerli bir tarih"],
    ["ads", "endsAt", "yarın", "geçerli bir tarih"],
  ])("%s with a bad %s (%#)", async (kind, field, value, words) => {
    const [valid, path] = kind === "games" ? [GAME, "/api/games/:game"] : [AD, "/api/ads/:ad"];
    for (const send of [
      () => makara.admin("POST", `/api/${kind}`, { ...valid, [field]: value }),
      () => makara.admin("PUT", at(path), { [field]: value }),
    ]) {
      expect(Object.keys((await expectRefusal(send, 400, words)).body.fields)).toEqual([field]);
    }
  });
});

test("a game is created, listed first, changed field by field, hidden and deleted", async () => {
  const iframeUrl = "https://Example.com:443/oyna?ad=Şeker&x=%2f#y";
  const created = await makara.admin("POST", "/api/games", {
    ...GAME,
    iframeUrl: ` ${iframeUrl} `,
    plays: 9,
    _id: "x",
  });
  expect(created.status).toBe(201);
  const { data } = created.body;
  expect(data).toMatchObject({
    ...GAME,
    iframeUrl,
    description: "",
    plays: 0,
    isFavorite: false,
    isHidden: false,
  });
  expect((await makara.call("GET", "/api/games")).body.data[0]).toEqual({ ...data, article: undefined });

  const path = `/api/games/${data._id}`;
  await makara.admin("PUT", path, { ...data, plays: 50, isFavorite: true, description: "Metin" });
  await makara.admin("PUT", path, { title: "YENİ" });
  expect((await makara.call("GET", path)).body.data).toMatchObject({
    title: "YENİ",
    description: "Metin",
    isFavorite: true,
    plays: 0,
  });

  const mention = new RegExp(`(/game/|"_id":")${data._id}\\b`);
  for (const list of ["/", "/?q=yeni", "/api/games", "/sitemap.xml"])
    expect((await makara.call("GET", list)).text).toMatch(mention);
  await makara.admin("PUT", path, { isHidden: true });
  for (const list of ["/", "/?q=yeni", "/?q=yenu", "/api/games", "/sitemap.xml", at("/game/:game")]) {
    expect((await makara.call("GET", list)).text).not.toMatch(mention);
  }
  expect((await makara.call("POST", "/tiles", formOf({ ids: data._id }))).body).toEqual([]);
  for (const page of [path, `/game/${data._id}`, `/tiles/${data._id}`, "/games/yeni"])
    expect((await makara.call("GET", page)).status).toBe(404);
  expect((await makara.admin("GET", "/api/games")).text).toContain(data._id);

  expect((await makara.admin("DELETE", path)).body.success).toBe(true);
  expect((await makara.admin("GET", path)).status).toBe(404);
});

test("an ad is created, toggled, served in its slots and deleted", async () => {
  const splashes = async () =>
    Promise.all(
      ["splash-square", "home-splash"].map(
        async (slot) => (await makara.call("GET", `/api/ads/${slot}`)).body,
      ),
    );
  const created = await makara.admin("POST", "/api/ads", { ...AD, href: undefined, targetUrl: AD.href });
  expect(created.status).toBe(201);
  expect(created.body.data).toMatchObject({
    ...AD,
    isActive: true,
    isSplash: false,
    impressions: 0,
    clicks: 0,
    weight: 1,
  });
  expect(await splashes()).toEqual(Array(2).fill({ success: false, error: "Reklam bulunamadı" }));

  const { _id } = created.body.data;
  const path = `/api/ads/${_id}`;
  expect((await makara.admin("PATCH", `${path}/toggle-splash`)).body.data.isSplash).toBe(true);
  const publicAd = { ...AD, _id, isActive: true, isSplash: true };
  expect(await splashes()).toEqual(Array(2).fill({ success: true, data: publicAd }));
  expect((await makara.call("GET", "/api/ads")).body.data[0]).toEqual(publicAd);

  expect((await makara.admin("PATCH", `${path}/toggle-active`)).body.data.isActive).toBe(false);
  expect((await makara.call("GET", "/api/ads")).text).not.toContain(_id);
  const changed = await makara.admin("PUT", path, { adType: "horizontal", impressions: 0 });
  expect(changed.body.data).toMatchObject({
    name: AD.name,
    isActive: false,
    isSplash: false,
    impressions: 2,
  });

  await makara.admin("DELETE", path);
  expect((await makara.admin("GET", "/api/ads")).text).not.toContain(_id);
});

test("concurrent counts all arrive, and make the statistics", async () => {
  const calls = [
    ["POST", "/api/games/:game/view"],
    ["POST", "/api/ads/:ad/click"],
    ["GET", "/api/ads/banner"],
  ];
  await Promise.all(
    calls.flatMap(([method, path]) => Array.from({ length: 90 }, () => makara.call(method, at(path)))),
  );
  expect((await makara.call("GET", at("/api/games/:game"))).body.data.plays).toBe(90);
  expect((await makara.admin("GET", "/api/ads")).body.data).toMatchObject([{ impressions: 90, clicks: 90 }]);
  expect((await makara.admin("GET", "/api/stats")).body.data).toEqual({
    totalGames: 25,
    totalClicks: 90,
    avgDailyVisits: 3,
    totalAds: 1,
  });
});

test("alternate hosts replace the provider's exact host, on output and on save", async () => {
  const other = await startMakara({
    env: { GAME_HOST: "games.example.com", COVER_HOST: "covers.example.com" },
  });
  other.sql(
    "update games set iframe_url = 'https://demogamesfree.pragmaticplay.net/old' where title = 'Sugar Rush'",
  );
  const games = (await other.call("GET", "/api/games")).body.data;
  expect(games[2].iframeUrl).toBe("https://games.example.com/old");
  expect(games[0]).toMatchObject({
    iframeUrl:
      "https://games.example.com/gs2c/openGame.do?gameSymbol=vs20olympgate&lang=TR&cur=TRY&jurisdiction=99&websiteUrl=https%3A%2F%2Fdemogamesfree.pragmaticplay.net",
    coverUrl:
      "https://covers.example.com/gs2c/common/lobby/v1/apps/slots-lobby-assets/vs20olympgate/vs20olympgate_200x200_NB.webp",
  });
  const coverUrl = "https://common-static.ppgames.net.example.org/a.png";
  await other.addGame({ title: "x", iframeUrl: "https://demogamesfree.pragmaticplay.net?a", coverUrl });
  expect(other.sql("select iframe_url, cover_url from games where title = 'x'")).toEqual([
    { iframe_url: "https://games.example.com?a", cover_url: coverUrl },
  ]);
  await other.stop();
});
