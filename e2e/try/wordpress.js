// Moves a real WordPress in, switches it off, and checks every address, text and picture.
// It also adds the posts of texts.php, and compares each public article with the page that WordPress served.
// `npm test` makes the same checks on e2e/wordpress/export.xml. After changing fill.php, renew that export with
// `npm run try -- wordpress --write`, which leaves the further posts out.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { root, run } from "../../scripts/checkout.js";
import { runMakara, startMakara } from "../support/makara.js";
import { checkMoved } from "../wordpress/moved.js";
import { checkServed, servedTexts } from "../wordpress/served.js";
import { startWordPress } from "../wordpress/wordpress.js";

const { write: isWriting } = parseArgs({ options: { write: { type: "boolean" } } }).values;
const wordPress = await startWordPress({ withTexts: !isWriting });
const makara = await startMakara();
try {
  const { url, xml, expected } = wordPress;
  // Each address that is checked later really is one that WordPress answers.
  const published = expected.posts.filter(({ isHidden }) => !isHidden).flatMap(({ addresses }) => addresses);
  for (const address of [...published, ...Object.keys(expected.categories)])
    assert.equal((await fetch(address)).status, 200, address);
  const served = await servedTexts(expected);

  writeFileSync(join(makara.folder, "export.xml"), xml);
  const { code, stdout, stderr } = await runMakara(["import", "export.xml"], makara);
  console.log(stderr + stdout);
  assert.equal(code, 0);
  await wordPress.stop();
  await assert.rejects(fetch(url));

  const { addresses, texts, pictures } = await checkMoved(makara, expected);
  console.log(
    `With WordPress switched off, ${addresses} addresses, ${texts} texts and ${pictures} pictures are right.`,
  );
  await checkServed(makara, served);
  console.log(`${served.length} articles have the words that WordPress served, in their order.`);
  if (isWriting) {
    for (const [name, text] of Object.entries({ "export.xml": xml, "posts.json": JSON.stringify(expected) }))
      writeFileSync(join(root, "e2e/wordpress", name), text.replaceAll(url, "https://eski.example"));
    run("npx", ["prettier", "--write", "e2e/wordpress/posts.json"]);
  }
} finally {
  await Promise.all([makara.stop(), wordPress.stop()]);
}
