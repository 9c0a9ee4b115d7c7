/** The instant at which a shared answer stops being true, such as when an ad ends. */
export const GOOD_UNTIL_HEADER = "Makara-Good-Until";
/** Marks an answer that adding another game leaves as it is. */
export const ONE_GAME_HEADER = "Makara-One-Game";

/**
 * Headers for an answer that is the same for everyone. The server's front may reuse it under load, a proxy
 * may keep it for a second, and a browser asks again each time. Any other answer is `no-store`.
 */
export function shareable({ goodUntil = Infinity, oneGame = false } = {}) {
  const headers = new Headers({ "Cache-Control": "public, max-age=0, s-maxage=1" });
  if (goodUntil < Infinity) headers.set(GOOD_UNTIL_HEADER, String(goodUntil));
  if (oneGame) headers.set(ONE_GAME_HEADER, "1");
  return headers;
}

/** For an API call that tells an admin more than it tells others. */
export function shareableWithoutToken(requestHeaders: Headers, goodUntil?: number) {
  if (requestHeaders.has("Authorization")) return undefined;
  const headers = shareable({ goodUntil });
  headers.set("Vary", "Authorization");
  return headers;
}

export function shareableText(type: string, text: string) {
  const headers = shareable();
  headers.set("Content-Type", `${type}; charset=utf-8`);
  return new Response(text, { headers });
}
