import { tokenize } from "linkifyjs";

/** The text in parts, of which web and e-mail addresses have a link. */
export const linkAddresses = (text: string) =>
  tokenize(text).map((token) => {
    const href = token.isLink ? token.toHref("https") : "";
    return { text: token.toString(), href: /^(https?|mailto):/i.test(href) ? href : undefined };
  });
