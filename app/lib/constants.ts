// The product's fixed sizes, times and limits. Sizes that only CSS uses are in app/ui/theme.css.

/** The portal's background, for the browser's bar and the home screen icon. */
export const THEME_COLOR = "#0e0b1f";

export const GATE_WIDTH_PX = 460;
export const NAVBAR_HEIGHT_PX = 56;
export const NAVBAR_SCROLL_PX = 10;

export const GRID_PAGE_SIZE = 12;
export const LOAD_MORE_DELAY_MS = 300;
export const GRID_AD_EVERY_TILES = 24;
export const SEARCH_DELAY_MS = 150;
/** Tiles that the browser has kept are painted first, and checked with the server this much later. */
export const REFRESH_DELAY_MS = 50;

/** How long a request may take before it is reported as slow, or given up. */
export const REQUEST_TIMEOUT_MS = 10_000;

export const SPLASH_QUIET_MS = 2000;
export const SPLASH_COUNTDOWN_S = 5;
export const SPLASH_IMAGE_FALLBACK_MS = 2000;
export const HOME_SPLASH_DELAY_MS = 10_000;
export const HOME_SPLASH_INTERVAL_MS = 3_600_000;
export const IMPRESSION_VISIBLE_SHARE = 0.5;
export const IMPRESSION_VISIBLE_MS = 1000;

export const ADMIN_GAMES_PAGE_SIZE = 5;
export const LIBRARY_PAGE_SIZE = 50;
/** A selection is changed in one transaction, during which visitors wait: for this many, under half a second. */
export const MAX_SELECTED = 2000;
export const ADMIN_ADS_PAGE_SIZE = 10;
export const PICKER_PAGE_SIZE = 6;
export const PAGINATION_WINDOW = 5;
export const AVERAGE_VISITS_DAYS = 30;
export const TRASH_DAYS = 30;
export const HISTORY_DAYS = 365;
export const AI_PAUSE_MS = 300;
export const AI_TIMEOUT_MS = 25_000;
export const LOG_PREVIEW_CHARS = 50;

export const KB = 1024;
export const MB = 1024 * KB;
export const MAX_BODY_BYTES = MB;
export const MAX_IMAGE_BYTES = 5 * MB;
export const MAX_UPLOAD_BODY_BYTES = 25 * MB;
export const MAX_IMAGE_PIXELS = 50_000_000;

export const MAX_NAME_CHARS = 120;
export const MAX_ADDRESS_CHARS = 2000;
export const MAX_TEXT_CHARS = 2000;
export const MAX_ARTICLE_CHARS = 60_000;
export const MAX_SEARCH_CHARS = 120;
export const MIN_PASSWORD_CHARS = 8;
export const MAX_PASSWORD_CHARS = 200;
