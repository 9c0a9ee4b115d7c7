/** The lists that are kept by day. These names are stored, so they never change. */
type AudienceList = "source" | "landing" | "search" | "emptySearch" | "missing" | "campaign";

/** The lists whose names are pairs: visits by source and landing, and plays by source and game. */
export type PairList = "sourceLanding" | "sourceGame";
/** Stands between the halves of a pair. No name has one. */
export const PAIR_SEPARATOR = "\n";

/** "gate" counts the people who got the phone-only screen, and has no names. */
export type AudienceKind = AudienceList | "gate";

/** The source of a visit that names none. */
export const DIRECT = "";
/** The landing of a visit that came to a 404. */
export const NO_PAGE = "";
/** The name under which whatever isn't kept by its own name is summed. */
export const OTHER = "*";

/** Ends a name that was too long. */
export const CUT = "…";

/** How many different names each list keeps in a day. */
export const MAX_NAMES_A_DAY = 500;
export const TERMS_KEPT_DAYS = 90;

/** Where a visit came from, and the page that it came to. */
export interface Arrival {
  source: string;
  campaign: string;
  landing: string;
}
