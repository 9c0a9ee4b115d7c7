import { createContext, useContext } from "react";

/** Marks our inline scripts while the server renders. There is none in the browser. */
export const NonceContext = createContext<string | undefined>(undefined);

/** It runs only in the server's HTML. Give it `import.meta.env.SSR && CODE`, which keeps the code out of the bundle. */
export function InlineScript({ code }: { code: string | false }) {
  return (
    <script
      nonce={useContext(NonceContext)}
      suppressHydrationWarning
      dangerouslySetInnerHTML={{ __html: code || "" }}
    />
  );
}
