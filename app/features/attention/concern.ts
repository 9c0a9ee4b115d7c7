/** The worst first: nothing is being counted or kept; money is being lost; something is broken; something soon will be. */
export const LEVELS = ["stopped", "losing", "broken", "coming"] as const;

/** One line of 'Dikkat'. */
export interface Concern {
  /** The same for as long as the trouble lasts. A line is put off, and sent at once, by its key. */
  key: string;
  level: (typeof LEVELS)[number];
  /** One sentence. */
  text: string;
  /** Where it is mended, unless that is on the server. */
  to?: string;
  /** Buttons that mend a game in place, by the dashboard's intents. */
  game?: { id: string; title: string; isReported: boolean };
  /** An editor can't mend it. */
  isOwners?: boolean;
}

/** What the dashboard's request shows about the site. The morning message has only the settings to go by. */
export interface RequestFacts {
  isHttps: boolean;
  isForwarded?: boolean;
}

/** Looks for one kind of trouble. */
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
