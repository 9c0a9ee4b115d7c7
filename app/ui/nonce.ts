import { createContext } from "react";

/** Marks our inline scripts while the server renders. There is none in the browser. */
export const NonceContext = createContext<string | undefined>(undefined);
