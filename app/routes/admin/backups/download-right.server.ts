// A backup holds the second step's secret, so an account with a second step confirms again before each download.
import { LRUCache } from "lru-cache";
import { kept } from "~db/store";
import type { Session } from "~/features/admins/sessions.server";

const granted = kept(() => new LRUCache<string, true>({ max: 20, ttl: 60_000 }));

export const grantDownload = ({ token }: Session) => granted().set(token, true);

export const mayDownload = ({ token, hasSecondStep }: Session) => !hasSecondStep || granted().has(token);
