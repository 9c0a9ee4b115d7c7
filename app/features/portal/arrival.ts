import { readStored } from "~/lib/runtime/storage";
import { arrivedBy } from "~/ui/use-browser-value";
import { sendCount } from "./on-screen";
import { ARRIVAL_KEY, isReturn } from "./record-arrival";

const MAX_SENT_CHARS = 200;

function takeArrival() {
  const recorded = readStored("sessionStorage", ARRIVAL_KEY) as string[] | null;
  sessionStorage.removeItem(ARRIVAL_KEY);
  const [referrer, href = ""] =
    recorded ??
    (!isReturn(arrivedBy())
      ? [document.referrer, location.href]
      : [undefined, location.origin + location.pathname]);
  const { host, pathname, search } = new URL(href);
  const tags = new URLSearchParams(search.replace(/[?&][^=&]*/g, (name) => name.toLowerCase()));
  // Not `new URL`, which in older browsers gives no host for android-app://.
  const from = referrer?.split("/")[2];
  const fields = {
    // The home page's query may name a post of an earlier site.
    page: pathname === "/" ? pathname + search : pathname,
    from: from !== host && from,
    utm_source: tags.get("utm_source"),
    utm_campaign: tags.get("utm_campaign"),
    // Without a referrer, a click id such as gclid tells the source. Its value isn't needed.
    names: referrer === "" && `?${[...tags.keys()].join("&")}`,
  };
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]) =>
      value ? [[name, value.slice(0, MAX_SENT_CHARS)]] : [],
    ),
  );
}

let unsentArrival: Record<string, string> | undefined;

/** Sends a visit or a play, and with it where the visitor came from, until the server has heard that. */
export function sendWithArrival(event: Record<string, string>) {
  sendCount({ ...event, ...(unsentArrival ??= takeArrival()) }, () => (unsentArrival = {}));
}
