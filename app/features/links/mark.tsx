import { dayOf } from "~/lib/input/days";
import { formatDay } from "~/lib/input/format";
import { Badge } from "~/ui/Badge";

export const FAULT_WORDS = {
  gone: "bulunamadı",
  noPicture: "bir resim değil",
  noFraming: "çerçevede açılmıyor",
  insecure: "http:// bir adrese gittiği için engelleniyor",
  ownOrigin: "başka sitelerde gösterilemiyor",
  doubt: "denetlenemedi",
};

/** What the last check found wrong with an address. */
export interface Mark {
  role: "embed" | "picture" | "target" | "inArticle";
  fault: keyof typeof FAULT_WORDS;
  checked_at: number;
}

const dayOfCheck = (mark: Mark) => formatDay(dayOf(mark.checked_at));

/** For a table. `what` names the address. */
export const MarkBadge = ({ what, mark }: { what: string; mark: Mark }) => (
  <Badge
    tone={mark.fault === "doubt" ? "neutral" : "warning"}
  >{`${what} ${FAULT_WORDS[mark.fault]} · ${dayOfCheck(mark)}`}</Badge>
);

/** For a field, as long as it holds the address that was checked. */
export const warningOfMark = (mark: Mark | undefined, isUnchanged: boolean) =>
  mark && isUnchanged
    ? `${dayOfCheck(mark)} tarihli denetim: bu adres ${FAULT_WORDS[mark.fault]}.`
    : undefined;
