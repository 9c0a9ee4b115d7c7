import { createContext, useContext } from "react";

/** Marks our inline scripts while the server renders. There is none in the browser. */
export const NonceContext = createContext<string | undefined>(undefined);

/** Runs only in the server's HTML. Its code comes from `import code from "./name.inline?code"`. */
export function InlineScript({ code }: { code: string }) {
  return (
    <script
      nonce={useContext(NonceContext)}
      suppressHydrationWarning
      dangerouslySetInnerHTML={{ __html: code }}
    />
  );
}
