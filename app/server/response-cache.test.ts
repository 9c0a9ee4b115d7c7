import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { drawByWeight, takeTicket } from "~/features/ads/draw.server";
import { invalidate } from "~/lib/runtime/cache.server";
import { ResponseCache } from "./response-cache";

const START = Date.parse("2027-03-01T10:00:00Z");
const ADS = ["a", "b", "c", "d"].map((name) => ({ name, weight: 1 }));

let cache, renderings;
beforeEach(() => {
  vi.useFakeTimers({ now: START, toFake: ["Date"] });
  cache = new ResponseCache();
  renderings = 0;
});
afterEach(() => vi.useRealTimers());

async function render(key, { withAds = true, goodUntil = Infinity, plainBytes = 40_000 }) {
  renderings++;
  const ad = drawByWeight(ADS, takeTicket(key)).name;
  const sharing = { goodUntil, plainBytes, dependsOn: withAds ? ["site", "turns", `ad:${ad}`] : ["site"] };
  return { status: 200, headers: {}, body: Buffer.from(ad), sharing };
}

async function request(key = "/", { kind = "home", ...page } = {}) {
  return String((cache.reuse(kind, key) ?? (await cache.render(key, () => render(key, page)))).body);
}

/** Calls `request` evenly, and returns what it gave. */
async function atRate(perSecond, seconds, request) {
  const [start, results] = [Date.now(), []];
  for (let count = 0; count < perSecond * seconds; count++) {
    vi.setSystemTime(start + Math.floor((count * 1000) / perSecond));
    results.push(await request(count));
  }
  vi.setSystemTime(start + seconds * 1000);
  return results;
}

async function renderingsDuring(work) {
  const before = renderings;
  await work();
  return renderings - before;
}

function expectEvenShares(seen) {
  for (const { name } of ADS) {
    const share = seen.filter((ad) => ad === name).length / seen.length;
    expect(share).toBeGreaterThanOrEqual(0.15);
    expect(share).toBeLessThanOrEqual(0.35);
  }
}

test("up to 30 requests a second, each is rendered afresh", async () => {
  await atRate(30, 5, () => request());
  expect(renderings).toBe(150);
});

test.each([40, 200, 2000])("at %d a second, a page with ads is drawn ten times a second", async (rate) => {
  await atRate(rate, 1, () => request());
  expect(await renderingsDuring(() => atRate(rate, 2, () => request()))).toBe(20);
});

test("a busy answer without ads is reused for a minute, or until it is invalidated", async () => {
  const list = () => request("/api/games", { withAds: false });
  await atRate(40, 1, list);
  expect(await renderingsDuring(() => atRate(40, 59, list))).toBe(0);
  expect(await renderingsDuring(() => atRate(40, 2, list))).toBe(1);
  invalidate(["games"]);
  expect(await renderingsDuring(list)).toBe(0);
  invalidate(["site"]);
  expect(await renderingsDuring(list)).toBe(1);
});

test("a list of 1 MB is busy from the fourth request in a second", async () => {
  await atRate(10, 5, () => request("/api/games", { withAds: false, plainBytes: 1_000_000 }));
  expect(renderings).toBe(3);
});

test("two seconds after the load, each request is rendered again", async () => {
  await atRate(1000, 2, () => request());
  vi.setSystemTime(Date.now() + 1000);
  expect(await renderingsDuring(() => atRate(5, 1, () => request()))).toBe(5);
});

test("a copy ends when its ads do, and when the clock is set back", async () => {
  const page = () => request("/", { withAds: false, goodUntil: START + 1500 });
  await atRate(100, 1.49, page);
  expect(await renderingsDuring(page)).toBe(0);
  vi.setSystemTime(START + 1500);
  expect(await renderingsDuring(page)).toBe(1);

  vi.setSystemTime(START + 9500);
  await atRate(100, 0.4, () => request("/", { withAds: false }));
  vi.setSystemTime(START + 9000);
  expect(await renderingsDuring(() => request("/", { withAds: false }))).toBe(1);
});

test.each([1, 7, 31, 60, 500, 3000])(
  "at %d a second, four equal banners get 15 to 35% over 20 s",
  async (rate) => {
    expectEvenShares(await atRate(rate, 20, () => request()));
  },
);

test("and so they do on a page that always comes just after another, or beside a flood, or after one", async () => {
  const game = (id) => request(`/game/${id}`, { kind: "game" });
  expectEvenShares(await atRate(30, 20, () => game(1).then(() => game(2))));
  const beside = await atRate(1000, 20, (count) => (count % 1000 === 0 ? request() : game(count % 50)));
  expectEvenShares(beside.filter((_, count) => count % 1000 === 0));
  await atRate(3000, 1, () => request());
  expectEvenShares(await atRate(60, 20, () => request()));
});

test("requests that come during a rendering share it, or the next one if a change came before them", async () => {
  const crowd = () => Array.from({ length: 20 }, () => request());
  await Promise.all(crowd());
  expect(renderings).toBe(1);

  let finish;
  const slow = cache.render("/", () => new Promise((resolve) => (finish = resolve)));
  await vi.waitUntil(() => finish);
  invalidate(["site"]);
  const waiting = crowd();
  finish({ body: Buffer.from("old"), sharing: { goodUntil: Infinity, dependsOn: ["site"] } });
  await slow;
  expect(await Promise.all(waiting)).not.toContain("old");
  expect(renderings).toBe(2);
});
