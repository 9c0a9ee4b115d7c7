// Whatever was acknowledged is in the site or in the backup of what it replaced, and the site is the backup that was confirmed.
import fc from "fast-check";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { BACKUPS, restoreInPanel } from "../support/bucket.js";
import { DATABASE, put, rowsIn, scratchFolders, unpack } from "../support/folders.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { flatten, fillPanel, PANEL_ROUTES } from "../support/panel-routes.js";
import { addAccount, openDashboard, PROOF, wordsOf } from "../support/panel.js";
import { backUp, backupsIn } from "../support/restores.js";
import { turnOnSecondStep } from "../support/second-step.js";
import { uploadPicture } from "../support/workload.js";
import { sum } from "../../app/lib/sum";

const NOW = "2027-04-10T12:00:01+03:00";
const scratch = scratchFolders();

/** What a site or an unpacked backup holds, of the things that the writers below add. */
function holdingsOf(database, uploads) {
  const [totals] = rowsIn(
    database,
    "select (select total(plays) from games) as plays, (select total(impressions) from ads) as impressions",
  );
  const titles = rowsIn(database, "select title from games").map(({ title }) => title);
  return { ...totals, things: [...titles, ...readdirSync(uploads).map((name) => `/uploads/${name}`)] };
}

test.each([1, 2, 3])(
  "with every kind of writer at work, nothing acknowledged is lost (seed %d)",
  async (seed) => {
    const pauses = fc.sample(fc.nat(40), { seed, numRuns: 500 });
    const [firstAfterMs, secondAfterMs] = fc.sample(fc.nat(900), { seed, numRuns: 2, unbiased: true });
    // On the real clock, by which the files get their times. An unused upload would otherwise look old enough to sweep.
    const makara = await startMakara({ env: { STARTER_GAMES: "0", COUNT_LIMIT: "0" } });
    onTestFinished(() => makara.stop("SIGKILL"));
    const game = await makara.addGame({ title: "Oyun" });
    await makara.addAd();
    const picture = (await uploadPicture(makara)).body.imageUrl;
    const colleague = { username: "ayse", password: "ayşenin-şifresi" };
    await addAccount(makara, colleague, "owner");
    const hers = await openDashboard(makara, colleague);
    const { recovery } = await turnOnSecondStep(hers, new Date().toISOString(), {
      currentPassword: colleague.password,
    });
    for (const name of ["a", "b"]) {
      await makara.admin("PUT", `/api/games/${game._id}`, { description: name });
      await backUp(makara, `${name}.tar.gz`);
    }
    await makara.admin("PUT", `/api/games/${game._id}`, { description: "neither" });

    // The model: what the server said that it had done.
    const acknowledged = { plays: 0, impressions: 0, things: [], restores: [], spentCodes: [] };
    const refusedCodes = [];
    const statuses = { reads: new Set(), writes: new Set() };
    let panel = await openDashboard(makara);
    let headers = { Authorization: `Bearer ${await makara.getToken()}` };
    let number = 0;
    function isDone({ status }) {
      statuses.writes.add(status);
      return status < 300;
    }
    const writers = {
      async reads() {
        for (const path of ["/", `/game/${game._id}`, "/api/games", picture])
          statuses.reads.add((await makara.call("GET", path)).status);
      },
      async plays() {
        if (isDone(await makara.call("POST", `/tally?game=${game._id}`))) acknowledged.plays++;
      },
      async apiPlays() {
        if (isDone(await makara.call("POST", `/api/games/${game._id}/view`))) acknowledged.plays++;
      },
      async impressions() {
        if (isDone(await makara.call("GET", "/api/ads/banner"))) acknowledged.impressions++;
      },
      async edits() {
        const fields = { title: `Eklenen ${++number}`, coverUrl: picture, iframeUrl: makara.url };
        if (isDone(await makara.call("POST", "/api/games", fields, headers)))
          acknowledged.things.push(fields.title);
      },
      async uploads() {
        const answer = await uploadPicture(makara, headers);
        if (isDone(answer)) acknowledged.things.push(answer.body.imageUrl);
      },
      async imports() {
        const [own, title] = [panel, `Aktarılan ${++number}`];
        const file = new File([`title;coverUrl;iframeUrl\n${title};${picture};${makara.url}`], "a.csv");
        const { location } = await own.post("/games/import", { file });
        if (!location?.includes("/import")) return;
        const done = await own.post(location);
        if (done.status === 303 && !done.location.includes("login")) acknowledged.things.push(title);
      },
      async jobs() {
        const own = panel;
        if (!(await own.post("/games/bulk-add")).location?.includes("/job")) return;
        const { words } = await own.get("/job");
        const added = [...(await own.get("/job")).text.matchAll(/data-type="success">(.*?) eklendi</g)];
        acknowledged.things.push(...added.map(([, title]) => wordsOf(title).replaceAll("&amp;", "&")));
        if (words.includes("Toplu Oyun Ekle %")) await own.post("/job");
        // Leaves room for a restore, which is a job too.
        await sleep(400);
      },
      async signIns() {
        const code = recovery.length > 1 && recovery.pop();
        if (code) {
          const answer = await makara.call("POST", "/api/auth/login", { ...colleague, code });
          (isDone(answer) ? acknowledged.spentCodes : refusedCodes).push(code);
        }
        await sleep(200);
      },
      // A restore signs everyone out, and the writers go on in the restored site.
      async sessions() {
        if ((await makara.call("GET", "/api/stats", undefined, headers)).status !== 401) return;
        const { body } = await makara.call("POST", "/api/auth/login", ADMIN);
        if (body.token) headers = { Authorization: `Bearer ${body.token}` };
        panel = await openDashboard(makara).catch(() => panel);
      },
    };
    let isOver = false;
    const working = Object.values(writers).map(async (write, place) => {
      for (let turn = place; !isOver; turn += 11)
        await write().then(() => sleep(pauses[turn % pauses.length]));
    });

    async function restore(name, afterMs, isRetried) {
      await sleep(afterMs);
      do {
        const { status, location, words } = await panel.post(`${BACKUPS}/restore?name=${name}.tar.gz`, PROOF);
        if (location?.includes("/job")) return acknowledged.restores.push(name);
        if (status !== 303) expect(words).toMatch(/işlemi sürüyor|bir yedek geri yüklendiği için/);
      } while (isRetried && !isOver);
    }
    const first = restore("a", firstAfterMs, true);
    try {
      await Promise.race([Promise.all([first, first.then(() => restore("b", secondAfterMs))]), ...working]);
      await expect
        .poll(() => backupsIn(makara, "replaced-"), { timeout: 45_000 })
        .toHaveLength(acknowledged.restores.length);
    } finally {
      isOver = true;
      await Promise.all(working);
    }
    await (await openDashboard(makara)).post("/job");

    const places = [
      holdingsOf(join(makara.folder, DATABASE), join(makara.folder, "uploads")),
      ...backupsIn(makara, "replaced-")
        .map((name) => unpack(join(makara.folder, "db/backups", name), scratch()))
        .map((folder) => holdingsOf(join(folder, "makara.sqlite"), join(folder, "uploads"))),
    ];
    for (const counter of ["plays", "impressions"]) {
      expect(acknowledged[counter]).toBeGreaterThan(0);
      expect(sum(places.map((place) => place[counter]))).toBe(acknowledged[counter]);
    }
    expect(places.flatMap(({ things }) => things)).toEqual(expect.arrayContaining(acknowledged.things));
    expect((await makara.call("GET", `/api/games/${game._id}`)).body.data.description).toBe(
      acknowledged.restores.at(-1),
    );
    // What went into a replaced site isn't in this one.
    const [site, ...replaced] = places.map(({ things }) =>
      things.filter((thing) => /^(Eklenen|Akt|\/)/.test(thing)),
    );
    expect(site.filter((thing) => replaced.flat().includes(thing))).toEqual([picture]);

    const [{ recovery_hashes }] = makara.sql("select recovery_hashes from admins where username = 'ayse'");
    expect(recovery_hashes.split("\n")).toHaveLength(recovery.length + refusedCodes.length);
    expect(acknowledged.spentCodes).not.toEqual([]);
    expect([...statuses.reads]).toEqual([200]);
    expect([200, 201, 204, 401, 503]).toEqual(expect.arrayContaining([...statuses.writes]));
    expect(makara.output.stderr).not.toContain('"level":"error"');
  },
);

test("a restored site answers as a newly started one does", async () => {
  const makara = await startMakara({ now: NOW });
  onTestFinished(() => makara.stop("SIGKILL"));
  const { game, slug, page, addressOf } = await fillPanel(makara, "nar");
  const banner = await makara.addAd({ name: "Kalan" });
  put(makara.folder, "uploads/images/nar.webp", "kapak");
  await backUp(makara, "a.tar.gz");

  const PHONE = { "User-Agent": "Mobile Safari" };
  const sitePaths = flatten()
    .filter(({ file, path }) => file.startsWith("routes/site/") && !/[:*]/.test(path))
    .map(({ path }) => path || "/");
  const paths = [
    ...sitePaths,
    ...[
      "/?q=nar",
      "/?sort=played",
      "/nar",
      "/images/nar.webp",
      "/images/sugar-rush.webp",
      "/api/games",
      "/api/ads",
    ],
    ...[`/game/${game._id}`, "/game/sonradan", `/kategori/${slug}`, `/yazi/${page.slug}`],
    ...PANEL_ROUTES.filter(({ file }) => file.endsWith(".tsx") && !/(job|second-step)\.tsx/.test(file)).map(
      ({ path }) => Object.values(addressOf(path)).join(""),
    ),
  ];

  /** Uses the site as visitors and an owner do, which fills whatever it keeps in memory. Returns all that it answered. */
  async function use(server, adIds) {
    await server.setClock("2027-04-10T12:30:00+03:00");
    const answers = {};
    const counts = [`game=${game._id}`, "visit&page=/", ...adIds.map((id) => `slot=home&ad=${id}`)];
    for (const query of counts)
      answers[query] = (await server.call("POST", `/tally?${query}`, undefined, PHONE)).status;
    // More than a visitor may count in a minute.
    for (let count = 0; count < 31; count++)
      await server.call("POST", `/tally?game=${game._id}`, undefined, PHONE);
    const Cookie = await server.signIn();
    for (const path of paths) {
      const { status, text } = await server.call("GET", path, undefined, { Cookie });
      const words = path.includes("qr") ? "" : wordsOf(text).replaceAll(/127\.0\.0\.1:\d+/g, "");
      answers[path] = `${status} ${words}`;
    }
    for (const table of ["milestones", "site_days", "game_days", "ad_days", "left_out_days"])
      answers[table] = server.sql(`select * from ${table}`);
    return answers;
  }

  await makara.addGame({ title: "Sonradan", oldAddresses: ["/eski"] });
  const later = await makara.addAd({ name: "Sonraki" });
  await makara.admin("DELETE", `/api/pages/${page._id}`);
  put(makara.folder, "uploads/images/sugar-rush.webp", "kapak");
  const adIds = [banner._id, later._id];
  const before = await use(makara, adIds);
  expect(await restoreInPanel(await openDashboard(makara), "a.tar.gz")).toContain("Yedek geri yüklendi");

  const folder = scratch();
  await expect.poll(() => backupsIn(makara, "daily-")).toHaveLength(1);
  await expect.poll(() => backupsIn(makara, ".")).toEqual([]);
  cpSync(makara.folder, folder, { recursive: true, preserveTimestamps: true });
  const started = await startMakara({ folder, now: "2027-04-10T12:30:00+03:00" });
  onTestFinished(() => started.stop("SIGKILL"));
  const restored = await use(makara, adIds);
  expect(restored).toEqual(await use(started, adIds));
  expect(restored).not.toEqual(before);
  expect(restored.milestones).toContainEqual({ name: "playedOnPhone" });
});
