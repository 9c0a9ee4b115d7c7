import { createContext } from "react-router";

/** What the server's front knows about who is asking. It is never stored or logged. */
export interface Caller {
  address: string;
  userAgent: string;
  /** A prefetch, a preview or a HEAD: nobody asked to see this. */
  isAutomatic: boolean;
}

export const callerContext = createContext<Caller>();
