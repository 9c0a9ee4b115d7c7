import { afterAll, beforeAll, expect, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";

const NOW = "2027-04-10T12:00:00+03:00";

let makara, dashboard;
beforeAll(async () => {
  makara = await startMakara({ now: NOW, env: { STARTER_GAMES: "0" } });
  dashboard = await openDashboard(makara);
});
afterAll(() => makara.stop());

const follow = async ({ _id }, query = "?slot=gameTop") =>
  (await makara.call("GET", `/go/${_id}${query}`)).headers.get("Location");

test.each([
  ["timestamp", ["{timestamp}", "{TimeStamp}", "%7Btimestamp%7d", "[timestamp]", "%5BTIMESTAMP%5D"]],
  ["random", ["{random}", "%7bRANDOM%7D", "%%CACHEBUSTER%%", "%%cachebuster%%", "%25%25CACHEBUSTER%25%25"]],
  ["slot", ["{slot}", "{SLOT}", "{zoneid}", "%7Bzoneid%7D"]],
  ["ad", ["{bannerid}", "{BannerID}"]],
])("each spelling of the %s is stored as it is, and filled in at the click", async (kind, spellings) => {
  for (const macro of spellings) {
    const href = `https://kahve.example/${macro}/a;ord=${macro}?b=${macro}`;
    const ad = await makara.addAd({ href });
    await dashboard.post("/campaigns/new", { name: macro, href, adType: "horizontal" });
    expect(makara.sql("select href from ads order by seq desc limit 2")).toEqual([{ href }, { href }]);

    const [, value] = /^https:\/\/kahve\.example\/(\w+)\/a;ord=\1\?b=\1$/.exec(await follow(ad));
    if (kind === "timestamp") expect(Math.abs(Number(value) - Date.parse(NOW))).toBeLessThan(600_000);
    if (kind === "random") expect(value).toMatch(/^\d{10}$/);
    if (kind === "random") expect(await follow(ad)).not.toContain(value);
    if (kind === "slot") expect(value).toBe("gameTop");
    if (kind === "ad") expect(value).toBe(ad._id);
  }
});

test.each([
  ["https://Kahve.example:443/a/../{other}?a=%7e+'$&'&b=[random]&c=%%X%%&d=%&e={slot#{ slot}x=1&f=2"],
  ["https://Kahve.example/{other}/çay?a='ş'", "https://Kahve.example/{other}/%C3%A7ay?a='%C5%9F'"],
  ["https://çay.example/?a={slot}", "https://xn--ay-3ia.example/?a=gameTop"],
])("the rest of %s is changed only as a header needs", async (href, sent = href.replace(" ", "%20")) => {
  expect(await follow(await makara.addAd({ href }))).toBe(sent);
});

test("a slot that isn't ours is left empty, and no answer is kept for another click", async () => {
  const ad = await makara.addAd({ href: "https://kahve.example/?a={slot}" });
  expect(await follow(ad, "?slot=x%26y")).toBe("https://kahve.example/?a=");
  expect((await makara.call("GET", `/go/${ad._id}`)).headers.get("Cache-Control")).toContain("no-store");
});
