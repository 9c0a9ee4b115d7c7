import { createContext } from "react-router";

/**
 * A rendered page goes to the server's front through this, in place of its response's body. Node keeps a body
 * alive until the next full collection, and its stream takes a tenth of the page's time.
 */
export const pageContext = createContext<Buffer | null>(null);
