import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";

let makara;
beforeAll(async () => {
  const env = { STARTER_GAMES: "0", COUNT_LIMIT: "0", TZ: "America/Los_Angeles" };
  makara = await startMakara({ now: "2026-03-09T12:00:00+03:00", env });
});
afterEach(async () => {
  for (const { _id } of (await makara.admin("GET", "/api/ads")).body.data)
    await makara.admin("DELETE", `/api/ads/${_id}`);
});
afterAll(() => makara.stop());

const drawBanner = async () => (await makara.call("GET", "/api/ads/banner")).body.data?.name;
const drawBanners = (count) => Promise.all(Array.from({ length: count }, drawBanner));
const stored = async ({ _id }) =>
  (await makara.admin("GET", "/api/ads")).body.data.find((ad) => ad._id === _id);

test("an ad starts and ends on time, with no edit in between", async () => {
  const ad = await makara.addAd({ startsAt: "2026-03-09T14:00:00+03:00", endsAt: "2026-03-09T12:00:00Z" });
  for (const [time, isRunning] of [
    ["13:59:30", false],
    ["14:00:00", true],
    ["14:59:30", true],
    ["15:00:00", false],
  ]) {
    await makara.setClock(`2026-03-09T${time}+03:00`);
    expect(await drawBanner(), time).toBe(isRunning ? ad.name : undefined);
    expect((await makara.call("GET", "/api/ads")).body.data, time).toHaveLength(Number(isRunning));
    expect((await makara.call("GET", "/")).text.includes(`/go/${ad._id}`), time).toBe(isRunning);
  }
});

test("concurrent calls fill a cap exactly, and raising it starts the ad again", async () => {
  const ad = await makara.addAd({ maxImpressions: 25 });
  expect((await drawBanners(120)).filter(Boolean)).toHaveLength(25);
  expect((await stored(ad)).impressions).toBe(25);
  expect(makara.sql("select impressions from ad_days where ad_id = ?", ad._id)).toEqual([
    { impressions: 25 },
  ]);

  await makara.admin("PUT", `/api/ads/${ad._id}`, { maxImpressions: 27 });
  expect((await drawBanners(10)).filter(Boolean)).toHaveLength(2);
});

test("a call that loses the last of a cap gets another ad", async () => {
  const capped = await makara.addAd({ name: "Sınırlı", weight: 100, maxImpressions: 5 });
  const open = await makara.addAd({ name: "Sınırsız" });
  const names = await drawBanners(60);
  expect(names.toSorted()).toEqual([...Array(5).fill(capped.name), ...Array(55).fill(open.name)]);
  expect([(await stored(capped)).impressions, (await stored(open)).impressions]).toEqual([5, 55]);
});

test("at its cap an ad is no longer chosen, but showings under way still count", async () => {
  const ad = await makara.addAd({ maxImpressions: 2 });
  const see = () => makara.call("POST", `/tally?ad=${ad._id}&slot=home`);
  await see();
  expect((await makara.call("GET", "/")).text).toContain(`/go/${ad._id}`);
  await see();
  expect((await makara.call("GET", "/")).text).not.toContain(`/go/${ad._id}`);
  expect(await drawBanner()).toBeUndefined();
  await see();
  expect((await stored(ad)).impressions).toBe(3);
});

test("what the API takes of a cap doesn't stop our pages, and the table shows that part", async () => {
  const ad = await makara.addAd({ maxImpressions: 3 });
  const isOnPages = async () => (await makara.call("GET", "/")).text.includes(`/go/${ad._id}`);
  expect((await drawBanners(9)).filter(Boolean)).toHaveLength(3);
  expect((await (await openDashboard(makara)).get()).words).toMatch(/Yayında.* 3 3 doğrulanmamış/);
  for (let count = 0; count < 3; count++) {
    expect(await isOnPages()).toBe(true);
    await makara.call("POST", `/tally?ad=${ad._id}&slot=home`);
  }
  expect([await isOnPages(), await drawBanner()]).toEqual([false, undefined]);
  expect(await stored(ad)).toMatchObject({ impressions: 6, apiImpressions: 3 });
});

test("an ad is counted only in a slot where it runs, or ran within the hour, and its link always arrives", async () => {
  await makara.setClock("2026-03-10T12:00:00+03:00");
  const running = await makara.addAd();
  const stopped = await makara.addAd();
  await makara.admin("PATCH", `/api/ads/${stopped._id}/toggle-active`);
  const justEnded = await makara.addAd({ endsAt: "2026-03-10T11:30:00+03:00" });
  const never = [
    { isActive: false },
    { imageUrl: "" },
    { endsAt: "2026-03-10T10:30:00+03:00" },
    { startsAt: "2026-03-11T00:00:00+03:00" },
  ];
  async function isCounted(ad, slot = "home") {
    const before = (await stored(ad)).impressions;
    await makara.call("POST", `/tally?ad=${ad._id}&slot=${slot}`);
    const { headers } = await makara.call("GET", `/go/${ad._id}?slot=${slot}&s=${Math.random()}`);
    expect(headers.get("Location")).toBe(ad.href);
    return (await stored(ad)).impressions - before;
  }
  for (const fields of never) expect(await isCounted(await makara.addAd(fields))).toBe(0);
  expect([
    await isCounted(running, "homeSplash"),
    await isCounted(running),
    await isCounted(stopped),
    await isCounted(justEnded),
  ]).toEqual([0, 2, 2, 2]);
  await makara.setClock("2026-03-10T13:01:00+03:00");
  expect([await isCounted(stopped), await isCounted(justEnded)]).toEqual([0, 0]);
});

test("a grid too short for its ad has it after the last tile", async () => {
  const ad = await makara.addAd({ adType: "square" });
  const hasAd = async (path) =>
    (await makara.call("GET", path)).text.includes(`href="/go/${ad._id}?slot=grid`);
  expect(await hasAd("/")).toBe(true);
  await makara.addGame({ title: "Tek" });
  expect([await hasAd("/"), await hasAd("/?sort=az"), await hasAd("/?q=tek")]).toEqual([true, true, false]);
});
