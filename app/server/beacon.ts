import type { IncomingMessage, ServerResponse } from "node:http";
import { isPageSlot } from "~/features/ads/ad";
import { countImpression, countPlay, countVisit } from "~/features/counts/counting.server";
import type { Caller } from "~/lib/caller.server";
import { AppError } from "~/lib/errors";
import { MESSAGES } from "~/lib/messages";
import { callerOf } from "./origin";
import { securityHeaders } from "./replies";

function count(params: URLSearchParams, caller: Caller) {
  const [game, ad, slot] = [params.get("game"), params.get("ad"), params.get("slot")];
  if (game) return countPlay(game, caller);
  if (ad && isPageSlot(slot)) return countImpression(ad, slot, caller);
  if (params.has("visit")) return countVisit(caller);
  throw new AppError("invalid", MESSAGES.badRequest);
}

/** Our pages' counts. Ahead of the router, which would cost ten times what storing one does. */
export async function answerBeacon(req: IncomingMessage, res: ServerResponse, origin: string, query: string) {
  await count(new URLSearchParams(query), callerOf(req));
  res.writeHead(204, securityHeaders(origin)).end();
}
