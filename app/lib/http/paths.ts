/** Every public route's address, as the route table takes it. Nothing else spells one. */
export const PATTERNS = {
  home: "",
  game: "game/:id",
  gameBySlug: "games/:slug",
  gameCard: "game/:id/paylasim.jpg",
  category: "kategori/:id",
  provider: "saglayici/:id",
  pages: "yazilar",
  page: "yazi/:id",
  pageCard: "yazi/:id/paylasim.jpg",
  responsible: "sorumlu-oyun",
  privacy: "gizlilik",
  contact: "iletisim",
  advertise: "reklam-ver",
  adLink: "go/:id",
  report: "rapor/:token",
  reportCsv: "rapor/:token/csv",
  countingRules: "sayim-kurallari",
  icon: "simge/:id",
  favicon: "favicon.ico",
  qr: "qr.svg",
  manifest: "manifest.webmanifest",
  sitemap: "sitemap.xml",
  feed: "feed",
  robots: "robots.txt",
  health: "healthz",
  fullHealth: "healthz/full",

  // For our own pages only.
  tiles: "tiles",
  gameData: "tiles/:id",
  stillRunning: "running/:id",
  beacon: "tally",
};

/** `pathOf("game", "abc")` is /game/abc. */
export const pathOf = (name: keyof typeof PATTERNS, parameter = "") =>
  `/${PATTERNS[name].replace(/:\w+/, parameter)}`;

/** The titles of the pages that every site has. */
export const FIXED_PAGES = {
  home: "Ana Sayfa",
  pages: "Yazılar",
  responsible: "Sorumlu Oyun",
  privacy: "Gizlilik",
  contact: "İletişim",
};
export type FixedPage = keyof typeof FIXED_PAGES;

/** How WordPress names a page in the home page's query, as in /?p=123. deploy/nginx.conf lists them too. */
export const OLD_HOME_PARAMS = [
  "p",
  "page_id",
  "attachment_id",
  "pagename",
  "name",
  "post_type",
  "cat",
  "category_name",
  "tag",
  "game",
  "id",
  "feed",
];
