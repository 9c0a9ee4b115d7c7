/** The worst first: nothing is being counted or kept; money is being lost; something is broken; something soon will be. */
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
  /** Only an owner can fix it. */
  isOwners?: boolean;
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

/** The same, for trouble that only an owner can fix. */
export const forOwner: typeof lineIf = (...line) =>
  lineIf(...line).map((one) => ({ ...one, isOwners: true }));

export const ATTENTION_TITLE = "Dikkat";
