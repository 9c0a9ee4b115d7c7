import { readStored } from "~/lib/runtime/storage";
import { sendCount } from "./on-screen";
import { ARRIVAL_KEY, isReturn } from "./record-arrival";

const MAX_SENT_CHARS = 200;

function takeArrival() {
  const recorded = readStored("sessionStorage", ARRIVAL_KEY) as string[] | null;
  sessionStorage.removeItem(ARRIVAL_KEY);
  const current = isReturn()
    ? [undefined, location.origin + location.pathname]
    : [document.referrer, location.href];
  const [referrer, href = ""] = recorded ?? current;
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

/** Counts a visit or a play. Where the visitor came from is sent along until the server has stored it once. */
export function sendWithArrival(event: Record<string, string>) {
  sendCount({ ...event, ...(unsentArrival ??= takeArrival()) }, () => (unsentArrival = {}));
}
