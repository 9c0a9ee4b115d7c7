// What the benchmark asks for, as lines for `load`.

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
    { name: "A game page", lines: [page(game(100))] },
    { name: "GET /api/games", lines: ["GET /api/games"] },
    { name: "All game pages, with plays", lines: spread(gameIds), isLong: true },
    { name: "Beacon: impressions", lines: repeated(1000, (index) => impression(banner(index))) },
    {
      name: "Beacon: plays of all games",

      lines: repeated(Math.max(1000, gameIds.length), (index) => play(game(index * 37))),
    },
    { name: "GET /api/ads/banner", lines: ["GET /api/ads/banner"] },
    {
      name: "POST …/view",

      lines: repeated(1000, (index) => `POST /api/games/${game(index * 37)}/view`),
    },
  ];
}

/** A visit: the home page, more tiles, a search that nobody made before, a game, and their counts. */
export const visitorMix = ({ gameIds, bannerIds, titles }) =>
  titles.flatMap((title, index) => [
    "GET /",
    "POST /tally?visit",
    impression(bannerIds[index % bannerIds.length]),
    `GET /tiles?after=1-${12 * (1 + (index % 20))}`,
    `GET /tiles?q=${encodeURIComponent(title.slice(0, 5))}${index % 4 ? "&n={n}" : "+{n}"}`,
    page(gameIds[index]),
    play(gameIds[index]),
  ]);

/** Nothing here can be reused or recognised: the worst case for every table kept in memory. */
export const endlessAddresses = ({ gameIds }) => [
  "GET /?q={n}",
  `GET /game/${gameIds[0]}?n={n}`,
  "GET /tiles?q={n}",
  "GET /{n}",
  ...gameIds.slice(0, 60).map(play),
];
