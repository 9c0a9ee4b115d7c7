import { FetchError, fetchRemote } from "~/lib/http/fetch.server";
import { mayFrame, mayShow } from "./framing";
import { fillMacros } from "./macros";
import type { Mark } from "./mark";

/** How PNG, JPEG, GIF, WEBP, AVIF, BMP and ICO files begin. Browsers go by that, whatever the type is said to be. */
const PICTURE_START = /^(89504e47|ffd8ff|47494638|52494646.{8}57454250|.{8}66747970617669|424d|00000100)/;
const START_BYTES = 12;

/** The host no longer exists, or nothing listens there. */
const GONE_CODES = ["ENOTFOUND", "ECONNREFUSED"];

/** With neither `fault` nor `doubt`, the address works. */
export interface Finding {
  fault?: Exclude<Mark["fault"], "doubt">;
  /** Why the check couldn't tell whether it works. */
  doubt?: string;
  /** It leads into a private network, which says nothing about its host or our connection. */
  isPrivate?: boolean;
  /** The host responded, with whatever status. */
  hasResponded?: boolean;
  /** It leads to another path. */
  isRedirected?: boolean;
}

async function fetchFinding(
  role: Mark["role"],
  address: string,
  site: URL,
  signal: AbortSignal,
  mayUpgrade = true,
): Promise<Finding> {
  const isPage = role === "embed" || role === "target";
  const { url, via, status, headers, body } = await fetchRemote(address, {
    headers: { Accept: isPage ? "text/html,*/*" : "image/*,*/*", Referer: site.href },
    maxBytes: isPage ? 0 : START_BYTES,
    signal,
  });
  const insecure =
    role !== "target" && site.protocol === "https:" && via.find(({ protocol }) => protocol === "http:");
  if (insecure) {
    // Browsers refuse such a frame. For a picture, they try the same address with https.
    const upgraded =
      !isPage &&
      mayUpgrade &&
      (await fetchFinding(role, insecure.href.replace("http:", "https:"), site, signal, false).catch(
        () => undefined,
      ));
    return upgraded && !upgraded.fault ? upgraded : { hasResponded: true, fault: "insecure" };
  }
  const found = { hasResponded: true, isRedirected: url.pathname !== new URL(address).pathname };
  if (status === 404 || status === 410) return { ...found, fault: "gone" };
  if (status >= 500 || status === 408 || status === 429)
    return { ...found, doubt: `şu an yanıt veremiyor (${status})` };
  // A visitor's browser may well be let in where a server isn't.
  if (status >= 400) return { ...found, doubt: `sunucunuza gösterilmedi (${status})` };
  if (role === "target") return found;
  const showsNothing =
    status === 204 || status >= 300 || /^attachment/i.test(headers["content-disposition"] ?? "");
  if (role === "embed" && showsNothing) return { ...found, fault: "noFraming" };
  if (role === "embed") return mayFrame(headers, site, url) ? found : { ...found, fault: "noFraming" };
  if (!mayShow(headers, site, url)) return { ...found, fault: "ownOrigin" };
  // An SVG or a compressed picture can't be recognised by its first bytes.
  const { "content-type": type = "", "content-encoding": compression } = headers;
  if (type.startsWith("image/svg+xml") || (compression && type.startsWith("image/"))) return found;
  return PICTURE_START.test(body.toString("hex")) ? found : { ...found, fault: "noPicture" };
}

/** An ad's address is asked for with its macros filled in, as at a click. */
async function fetchTarget(address: string, site: URL, signal: AbortSignal): Promise<Finding> {
  const filled = fillMacros(address, { slot: "home", adId: "0" });
  const found = await fetchFinding("target", filled, site, signal);
  // The values are made up, so a page that they name may be missing while the real ones are there.
  const isMadeUp = new URL(filled).pathname !== new URL(address).pathname;
  return found.fault && isMadeUp ? { hasResponded: true, doubt: "örnek değerlerle bulunamadı" } : found;
}

/** Fetches the address as a visitor's browser would from `site`, and reads no more than a picture's first bytes. */
export async function checkLink(
  role: Mark["role"],
  address: string,
  site: URL,
  stop: AbortSignal,
): Promise<Finding> {
  try {
    return await (role === "target"
      ? fetchTarget(address, site, stop)
      : fetchFinding(role, address, site, stop));
  } catch (error) {
    const failure = error instanceof FetchError ? error : undefined;
    if (failure?.isPrivateAddress) return { doubt: "özel bir ağda olduğu için sorulmadı", isPrivate: true };
    const code = failure?.code;
    if (code && GONE_CODES.includes(code)) return { fault: "gone" };
    return { doubt: code ? `yanıt vermedi (${code})` : "yanıt vermedi" };
  }
}
