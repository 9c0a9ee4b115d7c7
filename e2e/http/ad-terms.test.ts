import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startMakara } from "../support/makara.js";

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
