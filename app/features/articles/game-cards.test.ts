import { expect, test } from "vitest";
import { gameIdAt } from "./game-cards";
import { renderArticle } from "./markdown";

function cardOf(address) {
  const id = gameIdAt(address, "site.example");
  return id === "gizli" ? "" : id && `[${id}]`;
}

test.each([
  ["https://site.example/games/nar", "<p>[nar]</p>"],
  ["**/game/nar**", "<p>[nar]<strong></strong></p>"],
  ["**Birinci\n/game/nar**", "<p><strong>Birinci[nar]</strong></p>"],
  ["2. /game/nar\n1. /game/gizli", "<p><span data-numbered>2. [nar]</span></p>"],
  ["1. /game/nar\n2. /game/gizli\n3. /game/dut", "<ol><li>[nar]</li><li>[dut]</li></ol>"],
  ["- **/game/gizli**\n\nSon", "<p>Son</p>"],
  ["Önce\n/game/gizli\nSonra", "<p>Önce<br>Sonra</p>"],
  ["/game/gizli\nSonra", "<p>Sonra</p>"],
])("%j", (text, html) => expect(renderArticle(text, cardOf).replaceAll("\n", "")).toBe(html));
