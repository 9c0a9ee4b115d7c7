// The operator's work at its stated limits, for memory.js. Each case returns a line about what it got.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import writeWorkbook from "write-excel-file/node";
import { endlessGif, interlacedPng, progressiveJpeg } from "../e2e/support/hard-pictures.js";
import { hurried } from "../e2e/support/hurry.js";
import { runMakara } from "../e2e/support/makara.js";
import { startNginx } from "../e2e/support/nginx.js";
import { formOf, openDashboard, wordsOf } from "../e2e/support/panel.js";
import { picture } from "../e2e/support/stand-ins.js";
import { startOldSite } from "../e2e/wordpress/old-site.js";
import { ARTICLE, withArticles, withPages } from "./articles.js";
import { load } from "./load.js";

const MB = 1024 * 1024;
const ROWS = 50_000;

async function upload(site, bytes) {
  const { status, body } = await site.admin(
    "POST",
    "/api/upload/ad",
    formOf({ image: new File([bytes], "resim") }),
  );
  assert.ok(status < 500 && !/okunamadı/.test(body.error), body.error);
  return `${status} ${body.error ?? "stored"}`;
}

async function uploadTwenty(site, size) {
  const png = await picture(600, 200).png().toBuffer();
  const bytes = Buffer.concat([png], size);
  return [...new Set(await Promise.all(Array.from({ length: 20 }, () => upload(site, bytes))))].join(", ");
}

/** As either kind of file, these come to just under 20 MB. */
const games = (words) =>
  Array.from({ length: ROWS }, (_, n) => ({
    title: `Şanslı ${["Bonanza", "Kaptan", "Ejder", "Meyve"][n % 4]} Gecesi ${n}`,
    coverUrl: `https://covers.example/lobby/assets/vs${n}/vs${n}_200x200_NB.webp`,
    iframeUrl: `https://games.example/gs2c/openGame.do?gameSymbol=vs${n}&lang=TR`,
    description: "Işıltılı makaralar. ".repeat(words),
  }));
const asCsv = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.join(";")).join("\n");

async function importInPanel(site, text, query = "") {
  const dashboard = await openDashboard(site);
  const { location, words } = await dashboard.post("/games/import", { file: new File([text], "oyunlar") });
  assert.ok(location, words);
  await dashboard.get(location + query);
  const done = await dashboard.post(location + query);
  return /[\d.]+ oyun (eklendi|güncellendi)/.exec((await dashboard.follow(done)).words)[0];
}

async function useLargeLibrary(site) {
  const dashboard = await openDashboard(site);
  for (const path of [
    "/api/games",
    "/sitemap.xml",
    "/admin/games.csv",
    "/admin/games.xlsx",
    "/admin/history",
    "/admin/backup",
  ])
    assert.equal(
      (await (path.startsWith("/admin") ? dashboard.get(path) : site.call("GET", path))).status,
      200,
      path,
    );
  assert.equal((await site.admin("GET", "/api/games")).status, 200);
  await site.admin("PUT", `/api/games/${site.gameIds[1]}`, { title: "Yeni Ad" });
  await load(site.url, ["GET /api/games?_={n}"], 5);
}

/** The real export's first post, 2,000 times and with a long text. Every second one holds a game. */
function largeExportOf({ xml }) {
  const post = xml.match(/<item>.*?<\/item>/gs).find((item) => item.includes("RTP Nedir?"));
  const paragraph = `<!-- wp:paragraph -->\n<p>${"Işıltılı <strong>makaralar</strong> döner ve durur, kazanan çizgiler parlar. ".repeat(6)}</p>\n<!-- /wp:paragraph -->\n\n`;
  const posts = Array.from({ length: 2000 }, (_, n) =>
    post
      .replaceAll("RTP Nedir?", `Şanslı Gece ${n}`)
      .replaceAll("rtp-nedir", `sansli-${n}`)
      .replace(/(?<=<wp:post_id>)\d+/, 1000 + n)
      .replace(
        "<!-- wp:table",
        `${n % 2 ? `<iframe src="https://games.example/${n}"></iframe>` : ""}${paragraph.repeat(43)}$&`,
      ),
  );
  return xml.replace("</channel>", () => `${posts.join("")}</channel>`);
}

export const OPERATOR_CASES = {
  "An interlaced 16-bit PNG of 7000×7000": { run: async (site) => upload(site, await interlacedPng()) },
  "A progressive JPEG of 7000×7000": { run: async (site) => upload(site, await progressiveJpeg()) },
  "A GIF of 40,000 frames": { run: (site) => upload(site, endlessGif(40_000)) },
  "Twenty uploads of 25 MB": { run: (site) => uploadTwenty(site, 25 * MB) },
  "Twenty pictures just under 5 MB": { run: (site) => uploadTwenty(site, 5 * MB - 1) },
  "An import of 50,000 rows of CSV, then every list of them": {
    async run(site) {
      const outcome = await importInPanel(site, asCsv(games(9)));
      await useLargeLibrary(site);
      return outcome;
    },
  },
  "An import of 50,000 rows of JSON, then one that changes them all": {
    run: async (site) =>
      [
        await importInPanel(site, JSON.stringify(games(7))),
        await importInPanel(site, JSON.stringify(games(6)), "&update=1"),
      ].join("; "),
  },
  "An import of 50,000 rows from a workbook, then their export": {
    async run(site) {
      const rows = games(9);
      const outcome = await importInPanel(
        site,
        await writeWorkbook([Object.keys(rows[0]), ...rows.map(Object.values)]).toBuffer(),
      );
      assert.equal((await (await openDashboard(site)).get("/admin/games.xlsx")).status, 200);
      return outcome;
    },
  },
  "Full articles on 6,620 games: the sweep of uploads, every list, both exports and a backup": {
    scale: 10,
    prepare: withArticles(6620),
    // The sweep is one of the chores, which then run every five seconds.
    env: hurried(180, ["chores"]),
    async run(site) {
      await useLargeLibrary(site);
      return "all answered";
    },
  },
  "Full articles on 6,620 games: a selection of 2,000, hidden, deleted and brought back": {
    scale: 10,
    prepare: withArticles(6620),
    async run(site) {
      site.sql("update games set description = '' where seq between 2 and 2001");
      const dashboard = await openDashboard(site);
      const hidden = await dashboard.post("/admin/games?only=noDescription", { intent: "hide", all: "2000" });
      const { words } = await dashboard.follow(hidden);
      assert.equal((await dashboard.post("/admin/games/delete?only=hidden&all=2000")).status, 303);
      assert.equal((await dashboard.post("/admin/trash", { all: "2000" })).status, 303);
      return /[\d.]+ oyun gizlendi/.exec(words)[0];
    },
  },
  "Full articles on 2,000 pages: the sweep, their lists and the history of their edits": {
    prepare: withPages,
    env: hurried(180, ["chores"]),
    async run(site) {
      const dashboard = await openDashboard(site);
      for (let n = 1; n <= 20; n++)
        await site.admin("PUT", `/api/pages/y${n}`, { article: ARTICLE.slice(n) });
      for (const path of ["pages", "pages/edit/y1", "history", "games/addresses"])
        assert.equal((await dashboard.get(`/admin/${path}`)).status, 200);
      assert.equal((await site.admin("GET", "/api/pages")).body.data.length, 2000);
      return "all answered";
    },
  },
  "A WordPress export of 2,000 long posts through nginx: its preview, a changed guess and the import": {
    async run(site) {
      const [old, nginx] = [await startOldSite(), await startNginx(site.url, { tls: false })];
      const [xml, Cookie, began] = [largeExportOf(old), await site.signIn(), Date.now()];
      const times = [];
      async function send(path, fields) {
        const body = fields && formOf(fields);
        const answer = await fetch(nginx.url + path, {
          method: body ? "POST" : "GET",
          body,
          headers: { Cookie },
          redirect: "manual",
        });
        assert.ok(answer.status < 400, wordsOf(await answer.text()));
        times.push(Math.round((Date.now() - began) / 1000));
        return answer.headers.get("Location");
      }
      try {
        const preview = await send("/admin/games/import", { file: new File([xml], "site.xml") });
        await send(await send(preview, { "post.1": "skip", show: "page-1" }));
        await send(preview, { skipBad: "" });
        await sleep(10_000);
        const [{ pages }] = site.sql("select count(*) as pages from pages");
        return `${Math.round(Buffer.byteLength(xml) / MB)} MB, ${pages} pages; the steps ended after ${times.join(", ")} s`;
      } finally {
        old.stop();
        await nginx.stop();
      }
    },
  },
  "An import of 50,000 rows by the command": {
    async run({ folder }) {
      writeFileSync(join(folder, "games.csv"), asCsv(games(9)));
      const { code, stdout, stderr } = await runMakara(["import", "games.csv"], { folder });
      assert.equal(code, 0, stderr);
      // Gives the server time to notice the end of the import.
      await sleep(1500);
      return stdout.trim();
    },
  },
};
