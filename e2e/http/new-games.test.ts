// Games that are newer than the catalogue, or than the site.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { providerAddressesOf } from "../../app/features/catalogue/hosts";
import { scratchFolders } from "../support/folders.js";
import { startMakara } from "../support/makara.js";
import { addAccount, openDashboard, WRITER } from "../support/panel.js";

const scratch = scratchFolders();

describe("the game form", () => {
  let makara;
  let panel;
  let count = 0;
  beforeAll(async () => {
    makara = await startMakara({ env: { STARTER_GAMES: "0" } });
    panel = await openDashboard(makara);
  });
  afterAll(() => makara.stop());

  const gameOf = async (id) => (await makara.admin("GET", `/api/games/${id}`)).body.data;
  async function add(fields) {
    await panel.save("/games/new", { title: `Oyun ${++count}`, ...fields });
    return gameOf(`oyun-${count}`);
  }

  const HOST = "https://demogamesfree.pragmaticplay.net";
  test.each([
    (code) => code,
    (code) => ` ${code.toLocaleUpperCase("tr")} `,
    (code) => `gameSymbol=${code}`,
    (code) => `“${code.replace("20", " 20 ")}”`,
    (code) => `${HOST}/gs2c/openGame.do?lang=en&cur=USD&gameSymbol=${code}`,
    (code) => `${HOST}/hub-demo/openGame.do?gameSymbol=${code}&lang=en`,
    (code) => `${HOST}/gs2c/html5Game.do?extGame=1&symbol=${code}&mgckey=stylename@generic~SESSION@1`,
    (code) => `https://ayna.example/gs2c/openGame.do?gameSymbol=${code}&cashierUrl=https://bet1.example`,
    (code) => `ayna.example/gs2c/openGame.do?gameSymbol=${code}`,
    (code) => `<iframe src="${HOST}/gs2c/openGame.do?lang=en&amp;gameSymbol=${code}"></iframe>`,
    (code) => providerAddressesOf(code).coverUrl,
  ])("gives the provider's addresses, and the facts that are known, for %s", async (write) => {
    for (const [code, facts] of [
      ["vs20yenisi", { reels: null, categories: [] }],
      ["vs20fruitsw", { reels: 6, categories: ["dusen-semboller", "meyve", "seker"] }],
    ])
      expect(await add({ iframeUrl: write(code) })).toMatchObject({
        ...providerAddressesOf(code),
        provider: "Pragmatic Play",
        ...facts,
      });
  });

  test("keeps what was typed beside the code, and any other address", async () => {
    const own = { coverUrl: "https://a.example/k.webp", provider: "Reel Kingdom" };
    expect(await add({ iframeUrl: "vs20fruitsw", rtp: "95", ...own })).toMatchObject({
      ...own,
      rtp: 95,
      reels: 6,
    });
    const other = { coverUrl: own.coverUrl, iframeUrl: "https://a.example/oyun?id=7" };
    expect(await add(other)).toMatchObject({ ...other, provider: null });
    expect(await add({ iframeUrl: "deneme" })).toBeUndefined();
  });

  test("an edit keeps an address that was adjusted, and follows a corrected code", async () => {
    const { _id, iframeUrl } = await add({ iframeUrl: "vs20yanlis" });
    const inEnglish = iframeUrl.replace("lang=TR", "lang=en");
    await panel.save(`/games/edit/${_id}`, { iframeUrl: inEnglish, provider: "" });
    await panel.save(`/games/edit/${_id}`, { description: "Yeni" });
    expect(await gameOf(_id)).toMatchObject({ iframeUrl: inEnglish, provider: null, description: "Yeni" });
    await panel.save(`/games/edit/${_id}`, { iframeUrl: "vs20dogru" });
    expect(await gameOf(_id)).toMatchObject(providerAddressesOf("vs20dogru"));
  });

  test("a fact that is emptied after a pick stays empty", async () => {
    await panel.save("/games/new?pick=vs20olympgate&at=1", { rtp: "" });
    expect(await gameOf("gates-of-olympus")).toMatchObject({ rtp: null, reels: 6 });
  });

  test("the API keeps the address, and names the provider unless it is told otherwise", async () => {
    const iframeUrl = "https://ayna.example/gs2c/openGame.do?gameSymbol=vs20yenisi&lang=en";
    expect(await makara.addGame({ title: "A", iframeUrl })).toMatchObject({
      iframeUrl,
      provider: "Pragmatic Play",
    });
    expect(await makara.addGame({ title: "B", iframeUrl, provider: null })).toMatchObject({ provider: null });
  });

  test("the provider's page about a game is said to have no code", async () => {
    const iframeUrl = "https://www.pragmaticplay.com/tr/games/yeni-oyun/";
    expect((await panel.save("/games/new", { title: "Yeni", iframeUrl })).words).toContain("kodu yok");
  });

  test("a provider takes the site's spelling, which its only game can correct", async () => {
    const respell = async (id, provider) =>
      (await makara.admin("PUT", `/api/games/${id}`, { provider })).body.data;
    const only = await makara.addGame({ title: "Tek", provider: "netent" });
    expect(await respell(only._id, "NetEnt")).toMatchObject({ provider: "NetEnt" });
    const other = await add({ iframeUrl: "vs20baska", provider: "Net Ent" });
    expect(other).toMatchObject({ provider: "NetEnt" });
    expect(await respell(other._id, "pragmatic")).toMatchObject({ provider: "Pragmatic Play" });
  });

  test("the picker leads to the form only for what the catalogue lacks", async () => {
    expect((await panel.get("/games/pick?search=yepyeni")).words).toContain("Koduyla Ekle");
    expect((await panel.get("/games/pick?search=wolf&filter=added")).words).not.toContain("Koduyla Ekle");
    expect((await panel.get("/games/pick?search=vs50frenzy")).words).toContain("Deep Sea Frenzy");
  });
});

describe("the games that an upgrade brings", () => {
  async function start(folder) {
    const makara = await startMakara({ folder });
    onTestFinished(() => makara.stop());
    const panel = await openDashboard(makara);
    const offer = async () =>
      /Katalogda \d+ yeni oyun var (.*?) Siteye Ekle/.exec((await panel.get()).words)?.[1];
    return { makara, panel, offer };
  }
  function olderSite() {
    const folder = scratch();
    cpSync(join(import.meta.dirname, "../fixtures/format-3/site"), folder, { recursive: true });
    return folder;
  }

  test("are no news to a new site, until the catalogue changes again", async () => {
    const { makara, offer } = await start();
    expect(await offer()).toBeUndefined();
    makara.sql(
      `update server_state set value = replace(value, '"vs50frenzy",', '') where name = 'catalogueSeen'`,
    );
    expect(await offer()).toBe("Deep Sea Frenzy");
  });

  test("are offered unless the site has them or had them, and a writer can add just those", async () => {
    const { makara, offer } = await start(olderSite());
    await makara.addGame({ title: "Başka Ad", ...providerAddressesOf("vs5wheel7s") });
    const deleted = await makara.addGame({ title: "Bloody Dawn" });
    await makara.admin("DELETE", `/api/games/${deleted._id}`);
    const lacking = ["Deep Sea Frenzy", "Death Dominion", "Luxor of Cleopatra", "Duel of Night & Day"];
    expect(await offer()).toContain(lacking.join(", ").replace("&", "&amp;"));

    const titles = async () => (await makara.admin("GET", "/api/games")).body.data.map(({ title }) => title);
    const before = await titles();
    await addAccount(makara, WRITER, "writer");
    const writer = await openDashboard(makara, WRITER);
    const { location } = await writer.post("", { intent: "addNewGames" });
    await expect.poll(async () => (await writer.get(location)).words).toContain("Eklenen 4 Atlanan 0 Hata 0");
    expect(await titles()).toEqual([...lacking, ...before]);
    await makara.admin("DELETE", "/api/games/deep-sea-frenzy");
    expect(await offer()).toBeUndefined();
  });

  test("stay dismissed after a restart", async () => {
    const folder = olderSite();
    const first = await start(folder);
    expect(await first.offer()).toBeDefined();
    await first.panel.post("", { intent: "dismissNewGames" });
    await first.makara.stop();
    expect(await (await start(folder)).offer()).toBeUndefined();
  });
});
