// A game's address on a line by itself in an article stands for its card.
import type { StateCore, Token } from "markdown-it";

const GAME_ADDRESS = /^(?:(?:https?:\/\/)?([\w.:-]+))?\/games?\/([\w-]+)\/?(?:[?#]\S*)?$/i;

/** The ids that a text's cards could have, and perhaps more. */
export const gameIdsIn = (text: string) => [
  ...new Set(Array.from(text.matchAll(/\/games?\/([\w-]+)/gi), ([, id = ""]) => id.toLowerCase())),
];

const withoutWww = (host: string) => host.toLowerCase().replace(/^www\./, "");

/** The id of the game at this address, if it is on the site at `host`. */
export function gameIdAt(address: string, host: string) {
  const [, ownHost = host, id] = GAME_ADDRESS.exec(address) ?? [];
  return withoutWww(ownHost) === withoutWww(host) ? id?.toLowerCase() : undefined;
}

/** Gives the HTML that takes an address's place, or nothing if the address is to stay. */
export type CardOf = (address: string) => string | undefined;

const isBreak = (token?: Token) => Boolean(token?.type.endsWith("break"));

const isEmphasis = ({ type }: Token) => /^(strong|em)_/.test(type);

const isLeftOut = (token: Token) => isEmphasis(token) || (token.type === "html_inline" && !token.content);

/** The line as a card, if it is an address. That may be a link, be bold, or have a number, as in a countdown. */
function asCard(line: Token[], cardOf: CardOf) {
  const texts = line.filter((token) => !isEmphasis(token) && !token.type.startsWith("link_"));
  const [first] = texts;
  if (!first || texts.some(({ type }) => type !== "text")) return undefined;
  const words = texts.map(({ content }) => content).join("");
  const [, number, address = ""] = /^(\d+[.)]\s)?\s*(\S+)$/.exec(words.trim()) ?? [];
  const card = GAME_ADDRESS.test(address) ? cardOf(address) : undefined;
  if (card === undefined) return undefined;
  first.type = "html_inline";
  first.content = card && number ? `<span data-numbered>${number}${card}</span>` : card;
  // Emphasis may go on into another line, so its tags stay.
  return line.filter((token) => token === first || isEmphasis(token));
}

/** Returns the tokens with their cards. A card is a block, so it needs no line break beside it. */
function withCards(children: Token[], cardOf: CardOf) {
  const lines: Token[][] = [[]];
  for (const token of children) {
    if (isBreak(token)) lines.push([token]);
    else lines.at(-1)?.push(token);
  }
  let isAfterText = false;
  return lines.flatMap((line) => {
    const own = isBreak(line[0]) ? line.slice(1) : line;
    const card = asCard(own, cardOf);
    const kept = isAfterText ? line : own;
    // A card that is left out mustn't join the lines around it.
    if (!card?.every(isLeftOut)) isAfterText = !card;
    return card ?? kept;
  });
}

export function placeCards(state: StateCore) {
  const { cardOf } = state.env as { cardOf?: CardOf };
  if (!cardOf || gameIdsIn(state.src).length === 0) return;
  const kept: Token[] = [];
  let isEmptied = false;
  for (const token of state.tokens) {
    const before = kept.at(-1);
    if (token.children && before?.type === "paragraph_open") {
      token.children = withCards(token.children, cardOf);
      isEmptied = token.children.every(isLeftOut);
      if (!isEmptied) kept.push(token);
    } else if (isEmptied && token.nesting === -1 && before?.nesting === 1) {
      // A paragraph, a list's item or a list that held only such cards goes with them.
      kept.pop();
    } else {
      isEmptied = false;
      kept.push(token);
    }
  }
  state.tokens = kept;
}
