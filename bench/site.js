// A busy site's database, and the built server on it.
import Sqlite from "better-sqlite3";
import { randomBytes } from "node:crypto";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BIN, newFolder, startMakara } from "../e2e/support/makara.js";
import { AI_TEXT } from "../e2e/support/stand-ins.js";

const CATALOGUE = readFileSync(new URL("../app/features/catalogue/games.tsv", import.meta.url), "utf8")
  .split("\n")
  .slice(1, -1)
  .map((line) => line.split("\t"));
const ADS = 20;
/** The server runs with the environment that it is deployed with. */
const UNIT = readFileSync(new URL("../deploy/makara.service", import.meta.url), "utf8");
const UNIT_ENVIRONMENT = Object.fromEntries(
  [...UNIT.matchAll(/^Environment=(\w+)=(.*)/gm)].map((match) => match.slice(1)),
);
const newId = () => randomBytes(8).toString("hex");

/** The titles and codes differ from the catalogue's, so that a bulk add still has all of its work to do. */
function addGames(database, scale, standIns) {
  const insert = database.prepare(`insert into games
    (id, batch, title, title_key, cover_url, iframe_url, description, is_favorite, is_hidden, created_at, updated_at,
    rtp, reels, rows, pays, ways, released)
    values (?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?)`);
  const categorize = database.prepare("insert into game_categories values (?, ?)");
  const redirect = database.prepare(
    "insert into old_addresses (address, key, kind, item_id) values (@address, @address, 'game', @slug)",
  );
  for (let copy = 1; copy <= scale; copy++) {
    for (const [index, [name, symbol, ...known]] of CATALOGUE.entries()) {
      const title = `${name} V${copy}`;
      const cover = `${standIns.url}/lobby/assets/${symbol}/${symbol}_200x200_NB.webp`;
      const frame = `${standIns.url}/game?gameSymbol=${symbol}v${copy}&lang=TR&cur=TRY&jurisdiction=99`;
      const isFavorite = Number(copy === 1 && index % 100 === 0);
      const slug = title.toLowerCase().replace(/\W+/g, "-");
      insert.run(
        slug,
        copy,
        title,
        title.toLowerCase(),
        cover,
        frame,
        `${name}: ${AI_TEXT}`,
        isFavorite,
        Date.now(),
        Date.now(),
        ...known.slice(0, -1).map((fact) => fact || null),
      );
      for (const category of known.at(-1).split(",").filter(Boolean)) categorize.run(slug, category);
      redirect.run({ address: `/${slug}-demo-oyna`, slug });
    }
  }
}

/** Three in five are banners, one is a splash and one goes in the grid. */
function addAds(database, scale, standIns) {
  const insert = database.prepare(`insert into ads
    (id, name, href, image_url, ad_type, is_active, is_splash, weight, created_at) values (?, ?, ?, ?, ?, 1, ?, ?, ?)`);
  for (let index = 0; index < ADS * scale; index++) {
    const ad = (index % 5 < 3 ? standIns.banner : standIns.square)(`Reklam ${index}`);
    insert.run(
      newId(),
      ad.name,
      ad.href,
      `${ad.imageUrl}?text=${index}`,
      ad.adType,
      Number(index % 5 === 3),
      1 + (index % 3),
      Date.now(),
    );
  }
}

/** A third of the ads, in campaigns with goals: every second one is far behind its goal, and the others are ahead as soon as anything is counted. */
function addCampaigns(database, scale) {
  const insert = database.prepare(`insert into campaigns
    (id, name, advertiser, starts_at, ends_at, slots, goal_impressions, price, is_paused, created_at)
    values (?, ?, 'Kahve', ?, ?, 'home,gameTop,gameBottom,grid,homeSplash,gameSplash', ?, 10000, 0, ?)`);
  const join = database.prepare("update ads set campaign_id = ? where seq in (?, ?)");
  for (let index = 0; index < 3 * scale; index++) {
    const [id, start] = [newId(), Date.now() - 3_600_000];
    insert.run(
      id,
      `Kampanya ${index}`,
      start,
      start + 30 * 86_400_000,
      index % 2 ? 1_000_000 : 300_000_000,
      start,
    );
    join.run(id, 5 * index + 1, 5 * index + 4);
  }
}

/**
 * Adds a year of daily counts for every game, and for every ad in each of its slots. At ten times the size, each of the
 * audience's lists is full every day, and half of its names never come again.
 */
function addHistory(database, scale) {
  database.exec(`
    create temp table days as with recursive back(n) as (select 365 union all select n - 1 from back where n > 1)
      select date('now', '+3 hours', -n || ' days') as day from back;
    insert into game_days (day, game_id, plays, api_plays)
      select day, id, 1 + abs(random() % 40), 0 from days, games order by 1, 2;
    insert into ad_days (day, ad_id, slot, impressions, clicks)
      select day, ads.id, value, 50 + abs(random() % 400), abs(random() % 9) from days, ads, json_each(
        case when ad_type = 'horizontal' then '["home","gameTop","gameBottom"]'
             when is_splash then '["homeSplash","gameSplash"]' else '["grid"]' end);
    insert into site_days (day, visitors, plays, api_plays) select day, sum(plays) / 3, sum(plays), 0 from game_days group by day;
    create temp table names as with recursive up(n) as (select 1 union all select n + 1 from up where n < ${50 * scale})
      select n from up;
    insert into audience_days (day, kind, name, count, players)
      select day, value, '/' || iif(n % 2, n, day || n), 1 + abs(random() % 400), 1
      from days, json_each('["campaign","emptySearch","landing","missing","search","source"]'), names
      where value not like '%search' or day > date('now', '-89 days') order by 1, 2, 3;
    insert into audience_days (day, kind, name, count, players)
      select day, value, iif(value like '%Google', 'Google', '/' || (1 + n % 7 * 2)) || char(10)
        || iif(value like 'sourceGame%', games.id, '/' || n), 1 + abs(random() % 4), 0
      from days, json_each('["sourceGame","sourceGame:Google","sourceLanding","sourceLanding:Google"]'), names join games on seq = n order by 1, 2, 3;
    update games set plays = 365 + abs(random() % 9000);
    update ads set impressions = 100000 + abs(random() % 90000), clicks = abs(random() % 4000);`);
}

/** Filling a site takes far longer than copying it, so each is filled once. */
const filled = new Map();
process.on("exit", () => filled.forEach((folder) => rmSync(folder, { recursive: true })));

async function fillSite(scale, standIns) {
  const folder = newFolder();
  // A first start makes the schema.
  await (await startMakara({ folder, env: { STARTER_GAMES: "0" } })).stop();
  const database = new Sqlite(join(folder, "db/makara.sqlite"));
  database.transaction(() => {
    addGames(database, scale, standIns);
    addAds(database, scale, standIns);
    addCampaigns(database, scale);
    addHistory(database, scale);
  })();
  database.close();
  return folder;
}

/** `launcher` is a command that runs the server, such as under a limit. `prepare` adds to its database. */
export async function startBusySite(scale, standIns, launcher = [], { prepare, env: ownEnv } = {}) {
  const folder = newFolder();
  const env = {
    ...standIns.aiSettings,
    STARTER_GAMES: "0",
    TRUST_PROXY: "1",
    // The limit is checked as always, but leaves nothing out: every count is really stored.
    COUNT_LIMIT: "1000000",
    ...UNIT_ENVIRONMENT,
    ...ownEnv,
  };
  const key = `${scale} ${standIns.url}`;
  if (!filled.has(key)) filled.set(key, await fillSite(scale, standIns));
  cpSync(filled.get(key), folder, { recursive: true });
  const database = new Sqlite(join(folder, "db/makara.sqlite"));
  database.transaction(() => prepare?.(database))();
  const ids = (query) => database.prepare(query).pluck().all();
  const gameIds = ids("select id from games order by seq");
  const bannerIds = ids("select id from ads where ad_type = 'horizontal'");
  database.close();

  const makara = await startMakara({
    folder,
    env,
    command: [...launcher, process.execPath, BIN],
  });
  return {
    ...makara,
    gameIds,
    bannerIds,
    titles: CATALOGUE.map(([title]) => title),
    /** In MB, from Linux: `VmRSS` is now, `VmHWM` the peak so far. */
    memory: (name) =>
      Number(
        new RegExp(`${name}:\\s+(\\d+)`).exec(readFileSync(`/proc/${makara.child.pid}/status`, "utf8"))[1],
      ) / 1024,
    async stop() {
      await makara.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
