import type { Actor } from "~/features/history/history";
import { mayOpen, SCREENS, type ScreenName } from "~/lib/http/screens";
import { formatInstant } from "~/lib/input/format";

/** The worst first: it can't wait; money is being lost; something is broken; something soon will be. */
export const LEVELS = ["stopped", "losing", "broken", "coming"] as const;

/** One line of 'Dikkat'. */
export interface Concern {
  /** Stays the same while the problem lasts. Snoozes and Telegram's urgent messages refer to it. */
  key: string;
  level: (typeof LEVELS)[number];
  text: string;
  /** The screen on which to fix it, unless that is done on the server. */
  to?: string;
  /** The game for which the line has buttons, such as the one that closes it. */
  game?: { id: string; title: string; isReported: boolean };
  /** The screen that the line is about, if `to` leads elsewhere or nowhere. */
  about?: ScreenName;
  /** The id of the one account that the line speaks to, or of one that has a line of its own instead. */
  onlyFor?: string;
  notFor?: string;
}

/**
 * An account sees a line if its role may open both the screen that the line is about and the one that it leads to. A
 * line that names neither is about the server, and goes with the settings. Telegram gets all but the personal lines.
 */
export function isShownTo({ to, about, onlyFor, notFor }: Concern, admin: Actor["admin"]) {
  if (onlyFor && onlyFor !== admin?.id) return false;
  if (!admin) return true;
  if (notFor === admin.id) return false;
  const subject = about ? SCREENS[about].path : (to ?? SCREENS.site.path);
  return mayOpen(admin.role, subject) && mayOpen(admin.role, to ?? subject);
}

/** What the dashboard's request shows about the site. The morning message has only the settings to go by. */
export interface RequestFacts {
  isHttps: boolean;
  isForwarded?: boolean;
}

export type Check = (request: RequestFacts) => Concern[] | Promise<Concern[]>;

/** The line as a check returns it: a list of one, or an empty list if there is no text. */
export const lineIf = (
  key: string,
  level: Concern["level"],
  text?: string | false,
  to?: string,
): Concern[] => (text ? [{ key, level, text, to }] : []);

export const ATTENTION_TITLE = "Dikkat";
export const SNOOZED_TITLE = "Ertelenen Uyarılar";

export interface Snooze {
  until: number;
  /** The account's name, which stays when the account is removed. Snoozes from before names were stored have none. */
  by?: string;
}

export type SnoozedConcern = Concern & { snooze: Snooze };

export const describeSnooze = ({ until, by }: Snooze) =>
  `${by ? `${by} erteledi` : "Ertelendi"}; ${formatInstant(until)} tarihine kadar`;
