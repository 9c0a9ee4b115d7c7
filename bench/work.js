// What the benchmark asks for, as lines for `load`.

export const TAGGED_HOME = "GET /?fbclid=IwAR{n}";

const SOURCES = ["www.google.com", "l.instagram.com", "", "www.google.com", "t.me", "", "forum-{n}.example"];

const page = (id) => `GET /game/${id}`;
const play = (id) => `POST /tally?game=${id}`;
const impression = (id) => `POST /tally?ad=${id}&slot=home`;
const repeated = (count, line) => Array.from({ length: count }, (_, index) => line(index));

/** Each is measured as a share of bare node:http. */
export function steadyWork({ gameIds, bannerIds }) {
  const game = (index) => gameIds[index % gameIds.length];
  const banner = (index) => bannerIds[index % bannerIds.length];
  // One request in ten is a play. Each game's page is asked for equally often.
  const spread = (ids) => ids.flatMap((id, index) => (index % 9 === 0 ? [page(id), play(id)] : page(id)));
  return [
    { name: "Home page", lines: ["GET /"] },
    { name: "Home page by tagged links", lines: [TAGGED_HOME] },
    { name: "A category's page", lines: ["GET /kategori/hayvanlar"] },
    { name: "A game page", lines: [page(game(100))] },
    { name: "GET /api/games", lines: ["GET /api/games"] },
    { name: "GET /api/games?_=N", lines: ["GET /api/games?_={n}"] },
    { name: "Ever-new searches", lines: ["GET /?q=bonanza+{n}", "GET /?q={n}"], isRendered: true },
    { name: "404 for a person", lines: ["GET /eski-sayfa-{n} 404"], isRendered: true },
    { name: "404 for a scanner", lines: ["GET /.env 404", "GET /{n}.php 404"] },
    { name: "All game pages, with plays", lines: spread(gameIds), isLong: true },
    { name: "Beacon: impressions", lines: repeated(1000, (index) => impression(banner(index))) },
    {
      name: "Beacon: plays of all games",
      lines: repeated(Math.max(1000, gameIds.length), (index) => play(game(index * 37))),
    },
    {
      name: "Beacon: visits with a source",
      lines: repeated(1000, (index) => `POST /tally?visit&page=/game/${game(index)}&from=s{n}.example`),
    },
    { name: "GET /api/ads/banner", lines: ["GET /api/ads/banner"] },
    {
      name: "POST …/view",
      lines: repeated(1000, (index) => `POST /api/games/${game(index * 37)}/view`),
    },
  ];
}

/** One visit for each title, and what scanners ask for meanwhile. docs/developing/performance.md lists the shares. */
export const visitorMix = ({ gameIds, bannerIds, titles }) =>
  titles.flatMap((title, index) => {
    const inEvery = (visits, ...lines) => (index % visits === 0 ? lines : []);
    const game = gameIds[index];
    const typed = encodeURIComponent(title.slice(0, 5));
    const landing = [TAGGED_HOME, TAGGED_HOME, `${page(game)}?gclid={n}`, "GET /", page(game)][index % 5];
    return [
      landing,
      `POST /tally?visit&page=${landing.replace(/^GET |\?.*/g, "")}&from=${SOURCES[index % SOURCES.length]}`,
      ...repeated(2, (turn) => impression(bannerIds[(index + turn) % bannerIds.length])),
      ...inEvery(2, `GET /tiles?after=1-${12 * (1 + (index % 20))}`),
      ...inEvery(4, `GET /tiles?q=${typed}`, `GET /tiles?q=${typed}+{n}`, `POST /tally?search=${typed}+{n}`),
      `GET /tiles/${game}`,
      play(game),
      ...inEvery(20, "GET /?q={n}", "GET /eski-sayfa-{n} 404", "POST /tally?missing=/eski-sayfa-{n}"),
      ...inEvery(2, "GET /wp-login.php 404"),
    ];
  });

/** Nothing here can be reused or recognised: the worst case for every table kept in memory. */
export const endlessAddresses = ({ gameIds }) => [
  "GET /?q={n}",
  `GET /game/${gameIds[0]}?q={n}`,
  "GET /tiles?q={n}",
  "GET /{n}",
  "POST /tally?visit&page=/&from={n}.example&utm_campaign={n}",
  "POST /tally?search={n}",
  "POST /tally?missing=/{n}",
  ...gameIds.slice(0, 60).map(play),
];
