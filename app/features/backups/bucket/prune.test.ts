import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY_MS, dayOf, HOUR_MS } from "~/lib/input/days";
import { ACCESS, startBucket } from "../../../../e2e/support/bucket.js";
import { keyOf, parseKey } from "./keys";
import { prune } from "./prune.server";
import { BUCKET } from "./settings.server";

const SHA256 = "ab".repeat(32);
const COUNTS = { games: 24, pages: 0, ads: 1200 };
const FOREIGN = ["makara/baska/daily-2020-01-01.tar.gz", "makara/bu/notlar.txt", "resim.jpg"];

/** Of everything that was ever sent, the oldest first, what the manual says is kept. */
function keptOf(sent) {
  function firstOfLast(count, length) {
    const periodOf = ({ at }) => dayOf(at).slice(0, length);
    const periods = [...new Set(sent.map(periodOf))].slice(-count);
    return periods.map((period) => sent.find((backup) => periodOf(backup) === period));
  }
  return [...new Set([...sent.slice(-3), ...firstOfLast(7, 10), ...firstOfLast(6, 7)])].map(({ key }) => key);
}

test("the bucket holds the latest backups and the first of each day and month, and no other byte of ours", async () => {
  const gaps = fc.array(fc.constantFrom(1, 60_000, 5 * HOUR_MS, DAY_MS, DAY_MS, 26 * DAY_MS, 40 * DAY_MS), {
    minLength: 24,
    maxLength: 30,
  });
  const property = fc.asyncProperty(fc.boolean(), fc.nat(12), gaps, async (isVersioned, dailies, gaps) => {
    const service = await startBucket({ isVersioned });
    const bucket = { ...ACCESS, address: service.url, region: "", folder: "bu", adopted: ["eski"] };
    for (const key of FOREIGN) service.objects.set(key, Buffer.of(0));
    let at = Date.parse("2027-01-20T22:00:00+03:00");
    const sent = [];
    function add(key) {
      sent.push({ key, at });
      service.objects.set(key, Buffer.of(0));
    }
    for (let day = 0; day < dailies; day++, at += DAY_MS) add(`makara/eski/daily-${dayOf(at)}.tar.gz`);
    try {
      for (const gap of gaps) {
        at += gap;
        add(keyOf("bu", { at, counts: COUNTS }, SHA256));
        await prune(bucket, sent.at(-1).key, new AbortController().signal);
        expect([...service.objects.keys()].sort()).toEqual([...FOREIGN, ...keptOf(sent)].sort());
        expect(service.hidden).toEqual([]);
      }
    } finally {
      service.stop();
    }
  });
  await fc.assert(property, { seed: 33, numRuns: 5 });
});

test("a key gives back what it was made from, and an impossible time is somebody else's", () => {
  const at = Date.parse("2027-04-10T00:05:00.123+03:00");
  const key = keyOf("bu", { at, counts: COUNTS }, SHA256);
  expect(parseKey(key)).toEqual({ folder: "bu", day: "2027-04-10", at, counts: COUNTS });
  expect(parseKey(key.replace("-04-", "-13-"))).toBeUndefined();
  expect(parseKey("makara/bu/daily-2027-02-30.tar.gz")).toBeUndefined();
});

test.each([
  ["https://a.supabase.co/storage/v1/s3", "yedek", "https://a.supabase.co/storage/v1/s3"],
  ["https://a.supabase.co/storage/v1/s3/yedek/", "yedek", "https://a.supabase.co/storage/v1/s3"],
  ["https://a.supabase.co/storage/v1/s3", "storage", "https://a.supabase.co/storage/v1/s3"],
  ["https://a.r2.cloudflarestorage.com/yedek?x=1", "yedek", "https://a.r2.cloudflarestorage.com"],
  ["https://nar.yedek.s3.eu-west-1.amazonaws.com/", "nar.yedek", "https://s3.eu-west-1.amazonaws.com"],
])("%s with the bucket %s is stored as %s", (address, bucketName, stored) => {
  const { settings } = BUCKET.formSchema.parse({ ...ACCESS, region: "", address, bucketName });
  expect(settings.address).toBe(stored);
});
