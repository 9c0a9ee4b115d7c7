import type { AudienceList } from "~/features/counts/audience";

export interface AudienceRow {
  /** As it is stored. */
  name: string;
  label: string;
  count: number;
  players: number;
  /** What the operator can do about it: add it from the catalogue, name a game so, or redirect it. */
  remedies?: ("pick" | "nickname" | "redirect")[];
  /** Why there is nothing to do, if there are no remedies. */
  standing?: "resolved" | "hidden";
}

export type Audience = Record<AudienceList, AudienceRow[]>;

const VISITS = ["Ziyaret", "Oynayan"];

/** Each list's title, and the headings of its names and figures, on the screen and in its CSV. */
export const AUDIENCE_LABELS: Record<AudienceList, { title: string; file: string; headings: string[] }> = {
  source: { title: "Nereden geliyorlar?", file: "kaynaklar", headings: ["Kaynak", ...VISITS] },
  landing: { title: "Hangi sayfaya geliyorlar?", file: "giris-sayfalari", headings: ["Sayfa", ...VISITS] },
  campaign: { title: "Etiketli bağlantılar", file: "etiketler", headings: ["utm_campaign", ...VISITS] },
  search: { title: "Ne arıyorlar?", file: "aramalar", headings: ["Aranan", "Kişi"] },
  emptySearch: { title: "Sonuçsuz aramalar", file: "sonucsuz-aramalar", headings: ["Aranan", "Kişi"] },
  missing: { title: "Bulunamayan adresler", file: "bulunamayan-adresler", headings: ["Adres", "Kişi"] },
};
