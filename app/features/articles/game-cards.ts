// A game's address on a line by itself in an article stands for its card.
import type { StateCore, Token } from "markdown-it";

const GAME_ADDRESS = /^(?:(?:https?:\/\/)?([\w.:-]+))?\/game\/([\w-]+)\/?(?:[?#]\S*)?$/i;

const withoutWww = (host: string) => host.toLowerCase().replace(/^www\./, "");

/** The id of the game at this address, if it is on the site at `host`. */
export function gameIdAt(address: string, host: string) {
  const [, ownHost = host, id] = GAME_ADDRESS.exec(address) ?? [];
  return withoutWww(ownHost) === withoutWww(host) ? id?.toLowerCase() : undefined;
}

/** Gives the HTML that takes an address's place, or nothing if the address is to stay. */
export type CardOf = (address: string) => string | undefined;

const isBreak = (token?: Token) => Boolean(token?.type.endsWith("break"));

/** A pasted address comes as a link whose words are the address. */
function addressOn(line: Token[]) {
  const [first, ...others] = line.filter(({ type }) => !type.startsWith("link_"));
  const text = first?.type === "text" && others.length === 0 ? first.content.trim() : "";
  return GAME_ADDRESS.test(text) ? text : undefined;
}

/** Returns the tokens with their cards. A card is a block, so it needs no line break beside it. */
function withCards(children: Token[], cardOf: CardOf) {
  const lines: Token[][] = [[]];
  for (const token of children) {
    if (isBreak(token)) lines.push([token]);
    else lines.at(-1)?.push(token);
  }
  let isAfterCard = false;
  return lines.flatMap((line) => {
    const own = isBreak(line[0]) ? line.slice(1) : line;
    const address = addressOn(own);
    const card = address && cardOf(address);
    const kept = isAfterCard ? own : line;
    isAfterCard = card !== undefined;
    const [first] = own;
    return first && isAfterCard ? [Object.assign(first, { type: "html_inline", content: card })] : kept;
  });
}

export function placeCards({ tokens, env, src }: StateCore) {
  const { cardOf } = env as { cardOf?: CardOf };
  if (!cardOf || !/\/game\//i.test(src)) return;
  tokens.forEach((token, index) => {
    if (token.children && tokens[index - 1]?.type === "paragraph_open")
      token.children = withCards(token.children, cardOf);
  });
}
