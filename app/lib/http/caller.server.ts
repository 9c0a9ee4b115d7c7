import ipaddr from "ipaddr.js";
import { createContext } from "react-router";

/** What the server's front knows about the client. It is never stored or logged. */
export interface Caller {
  address: string;
  userAgent: string;
  /** A prefetch, a preview or a HEAD request, which no person sees. */
  isAutomatic: boolean;
  /** The browser is signed in to the panel. This is only set for our pages' counts. */
  isOperator?: boolean;
}

/** When a request last came through a proxy that the settings don't know of. */
export const unknownProxy = { seenAt: 0 };

export const callerContext = createContext<Caller>();

/** An IPv6 subscriber holds a whole /64, and could otherwise come from a new address each time. */
export function subscriberOf(address: string) {
  if (!address.includes(":") || !ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return String(parsed.kind() === "ipv6" ? ipaddr.IPv6.networkAddressFromCIDR(`${parsed}/64`) : parsed);
}
