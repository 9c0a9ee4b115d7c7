import { sql, type Generated, type Selectable } from "kysely";

/** SQLite has no booleans. */
type Flag = number;
/** Milliseconds since the epoch. */
type Instant = number;
/** YYYY-MM-DD in Istanbul. */
type Day = string;
/** A list, with a line for each item. */
type Lines = string;

/** What the operator has set for a search result. If a text is empty, a default is used. */
interface SeoColumns {
  seo_title: Generated<string>;
  seo_description: Generated<string>;
  is_no_index: Generated<Flag>;
}

/** What games, pages, ads and campaigns all have. */
interface ItemColumns {
  /** The order of insertion. It orders the games inside one batch. */
  seq: Generated<number>;
  id: string;
  created_at: Instant;
  /** A deleted item keeps its row, so that past reports keep its name and no other item gets its id. */
  deleted_at: Instant | null;
}

interface PublishingColumns {
  /** It is hidden before this. */
  publish_at: Instant | null;
  /** The date that it carries. A draft has none. */
  published_at: Instant | null;
}

export interface GamesTable extends ItemColumns, SeoColumns, PublishingColumns {
  /** What its id was made from: its first title's slug. */
  slug: string;
  /** Games added together share a batch; a higher batch is newer. */
  batch: number;
  title: string;
  title_key: string;
  cover_url: string;
  iframe_url: string;
  description: string;
  is_favorite: Flag;
  is_hidden: Flag;
  is_closed: Flag;
  plays: Generated<number>;
  broken_reports: Generated<number>;
  updated_at: Instant;
  /** Its place in 'Popüler Oyunlar'. Those that were never put in order have 0, and come first. */
  favorite_place: Generated<number>;
  nicknames: Lines;
  provider: string | null;
  rtp: number | null;
  reels: number | null;
  rows: number | null;
  pays: "lines" | "ways" | "megaways" | "cluster" | "anywhere" | null;
  ways: number | null;
  volatility: "low" | "medium" | "high" | null;
  /** YYYY-MM, or only the year. */
  released: string | null;
}

interface CategoriesTable extends SeoColumns {
  slug: string;
  name: string;
  place: number;
  is_hidden: Generated<Flag>;
  article: Generated<string>;
  /** Set while it is in the trash. */
  deleted_at: Instant | null;
}

interface PagesTable extends ItemColumns, SeoColumns, PublishingColumns {
  slug: string;
  title: string;
  is_hidden: Generated<Flag>;
  in_footer: Generated<Flag>;
  article: Generated<string>;
  updated_at: Instant;
}

export interface AdsTable extends ItemColumns {
  name: string;
  href: string;
  image_url: string;
  ad_type: "square" | "horizontal";
  is_active: Flag;
  is_splash: Flag;
  is_in_grid: Flag;
  starts_at: Instant | null;
  /** The first instant at which the ad no longer runs. */
  ends_at: Instant | null;
  weight: number;
  max_impressions: number | null;
  campaign_id: string | null;
  /** These two include the API's counts. */
  impressions: Generated<number>;
  clicks: Generated<number>;
  api_impressions: Generated<number>;
  api_clicks: Generated<number>;
  share_token: string | null;
  /** The day on which it was last given to another advertiser. Its link shows no earlier one. */
  shared_from: Generated<Day>;
}

interface CampaignsTable extends ItemColumns {
  name: string;
  advertiser: string;
  starts_at: Instant;
  /** The first instant at which it no longer runs. */
  ends_at: Instant;
  /** With commas between them. */
  slots: string;
  goal_impressions: number | null;
  share_percent: number | null;
  /** The impressions that it got and was due, and its slots' views, while it had a share and was within its dates. */
  share_impressions: Generated<number>;
  share_due: Generated<number>;
  share_inventory: Generated<number>;
  max_daily_splashes: number | null;
  /** In lira. */
  price: number | null;
  is_paid: Flag;
  is_paused: Flag;
  impressions: Generated<number>;
  clicks: Generated<number>;
  /** When a change of its terms left it ahead, and what it had delivered then. */
  replanned_at: Instant | null;
  replanned_impressions: Generated<number>;
  /** When it or one of its ads last changed in a way that bears on delivery, and what it had delivered then. */
  changed_at: Generated<Instant>;
  changed_impressions: Generated<number>;
  /** A campaign and its renewals have the same one. */
  share_token: string | null;
}

interface AdminsTable {
  id: string;
  username: string;
  password_hash: string;
  role: "owner" | "editor" | "writer";
  /** In base32, while the second step is on. */
  totp_secret: string | null;
  /** The 30-second step of the last code that was used. No earlier code is accepted. */
  totp_step: Generated<number>;
  /** The hashes of the unused recovery codes. */
  recovery_hashes: Generated<Lines>;
  /** When its password, second step or role last changed, so that a restore can tell which is the newer. */
  secured_at: Generated<Instant>;
}

export interface Tables {
  games: GamesTable;
  /** A table of its own, because SQLite reads and writes a whole row to change one column of it. */
  game_articles: { game_id: string; article: string };
  game_categories: { game_id: string; category: string };
  /** An address leads to one item. One whose item is in the trash is free for another. */
  old_addresses: {
    seq: Generated<number>;
    address: string;
    /** The lookup key: the folded address or, if another row has that key, the address as it is spelled. */
    key: string;
    /** A fixed page is one that every site has, such as the home page. */
    kind: "game" | "category" | "page" | "fixed";
    item_id: string;
    is_trashed: Generated<Flag>;
  };
  categories: CategoriesTable;
  pages: PagesTable;
  /** What the last check found wrong with an address, as it is stored. A game that is given another has no mark. */
  link_marks: {
    /** A target is where an ad leads. */
    role: "embed" | "picture" | "target" | "inArticle";
    address: string;
    /** "doubt" means that the check couldn't tell. */
    fault: "gone" | "noPicture" | "noFraming" | "insecure" | "ownOrigin" | "doubt";
    checked_at: Instant;
    /** For a picture in an article, whose articles have it, each as in "page:id". */
    place: Lines | null;
  };
  ads: AdsTable;
  campaigns: CampaignsTable;
  /** Items that were deleted together share a `deletion`. One whose `deleted_at` is 0 is about to be purged. */
  trash: {
    kind: "game" | "category" | "page" | "ad" | "campaign";
    item_id: string;
    name: string;
    /** For a campaign, JSON: the ads that it had, and whether each was active. */
    detached_ads: Generated<string>;
    deletion: string;
    deleted_at: Instant;
  };

  ad_days: { day: Day; ad_id: string; slot: string; impressions: number; clicks: number };
  /** The part of `ad_days` that was counted while the ad was in that campaign, and had that picture. */
  campaign_days: Tables["ad_days"] & { campaign_id: string; image_url: string };
  /** The part of `left_out_days` that would have been the campaign's impressions. */
  campaign_left_out: { campaign_id: string; reason: string; count: number };
  /** What a campaign earned in a closed month, as in 2027-04. It never changes. */
  earnings: { campaign_id: string; month: string; kurus: number };
  /** The different visitors who saw a campaign, or an ad outside one, and how many impressions they had. */
  reach_days: { item_id: string; day: Day; visitors: number; impressions: number };
  /** Each picture that was counted for that campaign, with the name that its ad first had for it. This keeps the file too. */
  campaign_pictures: { campaign_id: string; ad_id: string; name: string; image_url: string };
  /** How often a slot was seen, with an ad in it or without. */
  slot_days: { day: Day; slot: string; inventory: number };
  /** The showings that were clicked, so that each counts once. Nothing identifies the visitor. */
  clicked_showings: { showing: string; day: Day };
  /** `plays` were seen on our pages; `api_plays` were reported by API clients. */
  game_days: { day: Day; game_id: string; plays: number; api_plays: number };
  site_days: { day: Day; visitors: number; plays: number; api_plays: number };
  /** What our own pages counted. An hour is 0 to 23, in Istanbul. */
  site_hours: { day: Day; hour: string } & Record<
    "visitors" | "plays" | "impressions" | "clicks" | "inventory",
    number
  >;
  left_out_days: { day: Day; reason: string; count: number };
  /** Today's salt and hashes only: both are erased when the day ends. */
  visitor_salts: { day: Day; salt: string };
  /** The other columns are the visitor's latest visit, so that a play can be credited to its source. */
  visitor_hashes: {
    day: Day;
    hash: string;
    source: string | null;
    campaign: string | null;
    landing: string | null;
    has_played: Generated<Flag>;
  };
  /** Sources, searches and the like. `players` are those of the visits that went on to play. */
  audience_days: { day: Day; kind: string; name: string; count: number; players: number };
  /** A copy of one list's sums over some past days, as JSON. See `counts/spans.server.ts`. */
  span_sums: { last_day: Day; first_day: Day; list: string; sums: string };

  admins: AdminsTable;
  /** How many wrong codes in a row have followed the right password. A row holds only while that is the password. */
  wrong_codes: { admin_id: string; password_id: string; count: number; alarmed_at: Instant | null };
  /** Recovery codes that their holder has yet to say are saved. The seed gives them only with a session's token. */
  unconfirmed_codes: { admin_id: string; seed: string };
  /** The ids of removed admins and the tokens of revoked links, so that a restore can leave them ended. */
  revocations: { revoked: string };
  /** Links that may have been revoked without a row in `revocations`. A restore checks them against the present ads. */
  untracked_links: { ad_id: string; token: string };
  sessions: {
    token_hash: string;
    kind: "cookie" | "bearer";
    expires_at: Instant;
    admin_id: string;
    browser: string;
    used_at: Instant | null;
  };
  /** One row for each change, or for all the changes of one task. The command has no `admin_name`. */
  history: {
    seq: Generated<number>;
    id: string;
    at: Instant;
    admin_name: string | null;
    via: string;
    task: string | null;
  };
  /** `fields` is JSON: for each field that changed, its old and new value. */
  history_items: {
    seq: Generated<number>;
    entry_id: string;
    kind: string;
    item_id: string;
    name: string;
    name_key: string;
    action: string;
    fields: string;
  };
  /** What an import has still to do. It is accepted once its last step is marked. `actor` and `work` are JSON. */
  import_steps: {
    seq: Generated<number>;
    import_id: string;
    is_last: Flag;
    created_at: Instant;
    actor: string;
    batch: number;
    work: string;
  };
  /** A picture on the operator's earlier site that an item is to have. The row stays, so that it isn't copied twice. */
  old_pictures: {
    kind: "game" | "category" | "page";
    item_id: string;
    /** The last two are never copied: a file or frame that the item leads to, and a picture that it has had to leave out. */
    use: "cover" | "article" | "link" | "missing";
    address: string;
    /** Its address among our uploads. */
    copy: string | null;
    /** Why the last try to copy it failed. */
    fault: string | null;
  };
  /** The page that WordPress had for an uploaded picture, by its folded address. */
  old_picture_pages: { key: string; picture_key: string };
  /** What an import made of a post or a category of an earlier site. `fingerprint` tells whether that has changed since. */
  old_posts: {
    key: string;
    title_key: string;
    became: "game" | "page" | "skip" | "category" | "redirect";
    fingerprint: string;
  };
  /** One-time events that the launch list can't read from the site's state. */
  milestones: {
    name:
      | "passwordChanged"
      | "linksChecked"
      | "playedOnPhone"
      | "permissionGiven"
      | "wideWindowsChosen"
      | "sitemapSent"
      | "listDismissed";
  };
  /** What the operator sets under 'Ayarlar'. `value` is JSON. */
  site_settings: { name: string; value: string };
  /** What the server keeps for itself. `value` is JSON. */
  server_state: { name: string; value: string };
  /** `settings` is JSON, and never holds the key. */
  services: { name: "ai" | "telegram" | "bucket"; settings: string };
  /** A service's key, and the one address that it may be sent to. No backup has these rows. */
  service_keys: { name: Tables["services"]["name"]; address: string; secret: string };
  /** What was typed in a form while the operator is on another screen. `value` is JSON. */
  drafts: { admin_id: string; id: string; value: string; created_at: Instant };
}

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;

export const toLines = (items?: string[]) => items?.join("\n");
export const fromLines = (lines: Lines | null) => (lines ? lines.split("\n") : []);

/** Any number of values as one parameter: a table whose column `value` holds each. */
export const eachOf = (values: unknown[]) => sql`json_each(${JSON.stringify(values)})`;

export const isOneOf = (column: string, values: unknown[]) =>
  sql<boolean>`${sql.ref(column)} in (select value from ${eachOf(values)})`;
