import { ask, isPrivateRefusal, readStart } from "~/lib/http/ask.server";
import { PATIENCE_MS } from "~/lib/constants";
import { mayFrame } from "./framing";
import type { Mark } from "./mark";

/** How PNG, JPEG, GIF, WEBP, AVIF, BMP and ICO files begin. Browsers go by that, whatever the type is said to be. */
const PICTURE_START = /^(89504e47|ffd8ff|47494638|52494646.{8}57454250|.{8}66747970|424d|00000100)/;
const START_BYTES = 12;

/** The host no longer exists, or nothing listens there. */
const GONE_CODES = ["ENOTFOUND", "ECONNREFUSED"];

/** With neither, the address works. `doubt` says why nothing can be told. */
export interface Finding {
  fault?: Mark["fault"];
  doubt?: string;
}

/** Asks as a visitor's browser would from `site`, and reads no more than a picture's first bytes. */
export async function checkLink(
  role: Mark["role"],
  address: string,
  site: URL,
  stop: AbortSignal,
): Promise<Finding> {
  const patience = new AbortController();
  const giveUp = () => patience.abort();
  const timer = setTimeout(giveUp, PATIENCE_MS);
  stop.addEventListener("abort", giveUp);
  try {
    const headers = { Accept: role === "embed" ? "text/html,*/*" : "image/*,*/*", Referer: site.href };
    const { url, status, answer } = await ask(address, headers, patience.signal);
    if (status >= 500 || status === 408 || status === 429)
      return { doubt: `şu an yanıt veremiyor (${status})` };
    // A visitor's browser may well be let in where a server isn't.
    if ([401, 403, 451].includes(status)) return { doubt: `sunucunuza gösterilmedi (${status})` };
    if (status >= 400) return { fault: "gone" };
    if (role === "embed") return mayFrame(answer.headers, site, url) ? {} : { fault: "noFraming" };
    if (answer.headers["content-type"]?.startsWith("image/svg+xml")) return {};
    const start = (await readStart(answer, START_BYTES)).toString("hex", 0, START_BYTES);
    return PICTURE_START.test(start) ? {} : { fault: "noPicture" };
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (isPrivateRefusal(error)) return { doubt: "özel bir ağda olduğu için sorulmadı" };
    return GONE_CODES.includes(code)
      ? { fault: "gone" }
      : { doubt: `yanıt vermedi${patience.signal.aborted || !code ? "" : ` (${code})`}` };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", giveUp);
    // Hangs up on whatever is still coming.
    giveUp();
  }
}
