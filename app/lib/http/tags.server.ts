// The parts of a query that say where a link was posted.
import { changeSearch } from "./search-params";

/** The parameter that each site adds to its outgoing links. */
export const CLICK_IDS = {
  gclid: "Google",
  gbraid: "Google",
  wbraid: "Google",
  yclid: "Yandex",
  msclkid: "Bing",
  igshid: "Instagram",
  fbclid: "Facebook",
  ttclid: "TikTok",
  twclid: "X",
};

const isTag = (name: string) => name.startsWith("utm_") || Object.hasOwn(CLICK_IDS, name);

/** The URL's tracking parameters, as a query for a redirect to pass on. */
export const tagsOf = ({ searchParams }: URL) =>
  changeSearch("", Object.fromEntries([...searchParams].filter(([name]) => isTag(name.toLowerCase()))));
