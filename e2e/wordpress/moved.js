// What must be true of Makara once the site of `fill.php` has moved in. It asks nothing of the old site.
import assert from "node:assert/strict";
import { wordsOf } from "../support/panel.js";

const pathOf = (address) => address.replace(/^https?:\/\/[^/]+/, "");

/** Returns how many addresses, texts and pictures it has checked. */
export async function checkMoved(makara, { posts, categories }) {
  const checked = { addresses: 0, texts: 0, pictures: 0 };
  const get = (path) => makara.call("GET", path);
  async function expectRedirect(address, to) {
    const { status, headers } = await get(pathOf(address));
    assert.deepEqual([address, status, headers.get("Location")], [address, 301, to]);
    checked.addresses++;
  }
  async function expectPicture(address) {
    assert.match(address, /^\/uploads\//);
    assert.equal((await get(address)).headers.get("Content-Type"), "image/webp");
    checked.pictures++;
  }

  for (const { becomes, says, addresses, isHidden, pictures, cover } of posts) {
    const api = becomes.replace("/game/", "/api/games/").replace("/yazi/", "/api/pages/");
    assert.equal((await get(becomes)).status, isHidden ? 404 : 200, becomes);
    // A hidden post's old addresses lead nowhere until it is published.
    const stored = isHidden && (await makara.admin("GET", api)).body.data;
    if (stored) await makara.admin("PUT", api, { isHidden: false, publishAt: null });
    for (const address of addresses) await expectRedirect(address, becomes);
    if (!addresses[0].includes("?")) await expectRedirect(`${addresses[0]}amp/`, becomes);

    const [main] = /<main.*<\/main>/s.exec((await get(becomes)).text);
    const words = wordsOf(main).replaceAll("&amp;", "&").replace(/\s+/g, " ");
    for (const text of says) assert.ok(words.includes(text), `${becomes} lacks "${text}": ${words}`);
    checked.texts += says.length;
    assert.doesNotMatch(words, /&lt;|\[(?!wild\])|\*\*|wp:|betik/, becomes);
    if (api === becomes) continue;

    const { article, coverUrl } = (await makara.admin("GET", api)).body.data;
    const links = [...article.matchAll(/(!?)\[[^\]]*\]\(([^)]*)\)/g)];
    assert.equal(links.filter(([, isPicture]) => isPicture).length, pictures, article);
    for (const [, isPicture, address] of links)
      if (isPicture) await expectPicture(address);
      else if (!address.startsWith("https:")) assert.equal((await get(address)).status, 301, address);
    if (cover) await expectPicture(coverUrl);
    if (stored) await makara.admin("PUT", api, { isHidden: stored.isHidden, publishAt: stored.publishAt });
  }
  for (const [address, to] of Object.entries(categories)) await expectRedirect(address, to);
  assert.equal((await get("/game/silinen-oyun")).status, 404);
  return checked;
}
