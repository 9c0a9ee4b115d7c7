import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { ADMIN, startMakara } from "../support/makara.js";

let makara;
let game;
const get = (path, headers) => makara.call("GET", path, undefined, headers);
const playsOn = async (path) => Number(/(\d+) görüntülenme/.exec((await get(path)).text)[1]);

beforeEach(async () => {
  makara = await startMakara({ env: { COUNT_LIMIT: "0" }, now: "2027-03-01T10:00:00Z" });
  game = await makara.addGame({ title: "Eski Ad" });
});
afterEach(() => makara.stop());

/** Runs `work` while visitors keep asking for the paths, once the server has begun to reuse its pages. */
async function underLoad(paths, work) {
  let isLoading = true;
  const visitors = Array.from({ length: 9 }, async (_, index) => {
    while (isLoading) await get(paths[index % paths.length]);
  });
  try {
    let plays = 0;
    do await makara.call("POST", `/api/games/${game._id}/view`);
    while ((await playsOn(`/game/${game._id}`)) === ++plays);
    await work(plays);
  } finally {
    isLoading = false;
    await Promise.all(visitors);
  }
}

test("on a quiet site a reload shows the current play count and draws its ads afresh", async () => {
  const ads = [await makara.addAd({ name: "Bir" }), await makara.addAd({ name: "İki" })];
  const drawn = new Set();
  for (let reload = 1; reload <= 30; reload++) {
    await makara.setClock(`2027-03-01T10:00:${reload + 10}Z`);
    await makara.call("POST", `/api/games/${game._id}/view`);
    const { text } = await get(`/game/${game._id}`);
    expect(text).toContain(`${reload} görüntülenme`);
    const [top, bottom] = [...text.matchAll(/href="\/go\/(\w+)/g)].map(([, id]) => id);
    expect(top).not.toBe(bottom);
    drawn.add(top);
  }
  expect(drawn).toEqual(new Set(ads.map(({ _id }) => _id)));
});

test("under load an edit shows on the next request, and one by another process soon after", async () => {
  const paths = [`/game/${game._id}`, "/", "/api/games"];
  await underLoad(paths, async () => {
    for (let edit = 0; edit < 10; edit++) {
      await makara.admin("PUT", `/api/games/${game._id}`, { title: `Yeni Ad ${edit}` });
      for (const path of paths) expect((await get(path)).text).toContain(`Yeni Ad ${edit}`);
    }
    makara.sql("update games set title = 'Dışarıdan' where id = ?", game._id);
    for (const path of paths)
      await expect.poll(async () => (await get(path)).text, { timeout: 15_000 }).toContain("Dışarıdan");
  });
});

test("under load ads start, stop and reach their cap on time, and no page outlives a minute", async () => {
  const path = `/game/${game._id}`;
  const timed = await makara.addAd({ startsAt: "2027-03-01T12:00:00Z", endsAt: "2027-03-01T13:00:00Z" });
  await underLoad([path, "/"], async (plays) => {
    await makara.setClock("2027-03-01T11:59:30Z");
    expect(await playsOn(path)).toBe(plays);
    for (const [now, isShown] of [
      ["11:59:30", false],
      ["12:00:00", true],
      ["12:59:30", true],
      ["13:00:00", false],
    ]) {
      await makara.setClock(`2027-03-01T${now}Z`);
      for (const page of [path, "/", "/api/ads"])
        expect((await get(page)).text.includes(timed._id)).toBe(isShown);
    }

    const capped = await makara.addAd({ maxImpressions: 1 });
    expect((await get(path)).text).toContain(capped._id);
    await makara.call("POST", `/tally?ad=${capped._id}&slot=gameTop`);
    expect((await get(path)).text).not.toContain(capped._id);
  });
});

test("under load nothing that needs a login reaches anyone else", async () => {
  const cookie = await makara.signIn();
  await makara.addGame({ title: "Saklı", isHidden: true });
  await underLoad([`/game/${game._id}`, "/api/games", "/admin/dashboard"], async () => {
    for (let round = 0; round < 10; round++) {
      const [panel, anonymous, list, publicList] = await Promise.all([
        get("/admin/dashboard", { cookie }),
        get("/admin/dashboard"),
        makara.admin("GET", "/api/games"),
        get("/api/games"),
      ]);
      expect([panel.status, anonymous.status]).toEqual([200, 303]);
      expect([list.text.includes("Saklı"), publicList.text.includes("Saklı")]).toEqual([true, false]);
      for (const { headers } of [panel, list]) expect(headers.get("Cache-Control")).toBe("no-store");
    }
  });
});

test("pages and lists say that they may be shared, and have ETags", async () => {
  await makara.addAd({});
  for (const path of ["/", `/game/${game._id}`, "/api/games", "/tiles?q=eski"]) {
    const { headers } = await get(path);
    expect(headers.get("Cache-Control")).toBe("public, max-age=0, s-maxage=1");
    const known = { "If-None-Match": headers.get("ETag") };
    expect(await get(path, known)).toMatchObject({ status: 304, text: "" });
    await makara.admin("PUT", `/api/games/${game._id}`, { title: `Eski ${path}` });
    expect((await get(path, known)).status).toBe(200);
  }
  for (const path of ["/api/ads/banner", "/healthz", "/yok", `/running/${game._id}`]) {
    expect((await get(path)).headers.get("Cache-Control")).toBe("no-store");
  }
});

test("a parameter that a route doesn't read changes nothing in its answer", async () => {
  for (const path of ["/?", "/?q=eski&", `/game/${game._id}?`, "/gizlilik?", "/api/games?", "/_root.data?"]) {
    const [plain, tagged] = [await get(path), await get(`${path}fbclid=IwAR1&utm_source=x`)];
    expect([tagged.status, tagged.text]).toEqual([200, plain.text]);
  }
});

test("a clock that ran ahead and was corrected stops no ad, and puts nobody over a limit", async () => {
  const limited = await startMakara({ env: { COUNT_LIMIT: "2" }, now: "2027-03-01T10:00:00Z" });
  onTestFinished(() => limited.stop());
  const ad = await limited.addAd({ endsAt: "2027-03-05T00:00:00Z" });
  const isServed = async () => (await limited.call("GET", "/")).text.includes(ad._id);
  await limited.setClock("2027-03-11T10:00:00Z");
  expect(await isServed()).toBe(false);
  await limited.setClock("2027-03-01T15:00:00Z");
  expect(await isServed()).toBe(true);

  const see = () => limited.call("POST", `/tally?ad=${ad._id}&slot=home`);
  const logIn = (password) => limited.call("POST", "/api/auth/login", { ...ADMIN, password });
  for (let count = 0; count < 3; count++) await see();
  await Promise.all(Array.from({ length: 10 }, () => logIn("yanlış")));
  await limited.setClock("2027-03-01T10:05:00Z");
  await see();
  expect(limited.sql("select impressions from ads")).toEqual([{ impressions: 3 }]);
  expect((await logIn(ADMIN.password)).status).toBe(200);
});
