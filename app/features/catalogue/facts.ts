import { formatMonth } from "~/lib/input/format";

export const PAYS_LABELS = {
  lines: "Ödeme çizgileri",
  ways: "Ödeme yolları",
  megaways: "Megaways",
  cluster: "Kümeler",
  anywhere: "Ekranın her yerinde",
};

/** What is known of how a game is built. Null is unknown. */
export interface Facts {
  /** The percent that comes back in the long run. */
  rtp: number | null;
  reels: number | null;
  rows: number | null;
  pays: keyof typeof PAYS_LABELS | null;
  /** How many lines or ways. */
  ways: number | null;
  /** YYYY-MM, or only the year. */
  released: string | null;
}

export const NOTHING_KNOWN: Facts = {
  rtp: null,
  reels: null,
  rows: null,
  pays: null,
  ways: null,
  released: null,
};

export const FACT_LABELS = {
  rtp: "RTP",
  reels: "Makara Sayısı",
  rows: "Sıra Sayısı",
  pays: "Ödeme Biçimi",
  ways: "Çizgi ya da Yol Sayısı",
  released: "Çıkış Tarihi",
};
export const FACT_NAMES = Object.keys(FACT_LABELS) as (keyof Facts)[];

export const factsOf = ({ rtp, reels, rows, pays, ways, released }: Facts): Facts => ({
  rtp,
  reels,
  rows,
  pays,
  ways,
  released,
});

/** For those that don't read well as they are stored. */
export function describeFact(name: string, value: unknown) {
  if (name === "rtp" && typeof value === "number") return `%${value.toFixed(2).replace(".", ",")}`;
  if (name === "pays") return PAYS_LABELS[value as keyof typeof PAYS_LABELS];
  if (name === "released" && /^\d{4}-\d\d$/.test(String(value))) return formatMonth(String(value));
}
