import { isbot } from "isbot";
import { LRUCache } from "lru-cache";

// isbot also flags every client that isn't a browser, curl and node among them, and those are counted.
// So a crawler has to say what it is as well; isbot in turn clears the browsers whose names look like these.
const SELF_DESCRIPTION =
  /bot|crawl|spider|slurp|scrap|archiv|index|preview|fetcher|externalhit|externalagent|whatsapp|viber|snapchat|embed|iframely|vkshare|google|yandex|lighthouse|pagespeed|gtmetrix|monitor|uptime|pingdom|scan|validator|https?:\/\/|www\.|@/i;

/** Parts that look like a crawler's and aren't: a phone's model ("POWER BOT"), and a library's home page. */
const MISLEADING = /(?<=; Android [\d.]+; )[^;)]+|^node-fetch\/.*/;

function namesItselfAsCrawler(userAgent: string) {
  const name = userAgent.replace(MISLEADING, "K");
  return SELF_DESCRIPTION.test(name) && isbot(name);
}

const MAX_AGENT_CHARS = 512;
// eslint-disable-next-line no-restricted-syntax -- It depends on the browser's name alone.
const verdicts = new LRUCache<string, boolean>({ max: 2000, memoMethod: namesItselfAsCrawler });

/** A crawler that names itself, or a chat app's link preview. */
export const isCrawler = (userAgent: string) => verdicts.memo(userAgent.slice(0, MAX_AGENT_CHARS));
