import type { MiddlewareFunction } from "react-router";

/** An advertiser's address is the secret, so no search engine, cache or other site may get to know it. */
export const keepSecret: MiddlewareFunction<Response> = async (_, next) => {
  const response = await next();
  response.headers.set("Cache-Control", "no-store");
  response.headers.set("X-Robots-Tag", "noindex, nofollow");
  response.headers.set("Referrer-Policy", "no-referrer");
  return response;
};
