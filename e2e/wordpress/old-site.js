// The export that a real WordPress wrote, and a stand-in for its uploads.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { picture } from "../support/stand-ins.js";

/** `answers` replaces the answer for any path that has its key in it. */
export async function startOldSite() {
  const png = await picture(900, 600).png().toBuffer();
  const [asked, answers] = [[], {}];
  const server = createServer((req, res) => {
    asked.push(req.url);
    const answer = Object.entries(answers).find(([part]) => req.url.includes(part))?.[1];
    return answer ? answer(res) : res.end(png);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const read = (name) =>
    readFileSync(new URL(name, import.meta.url), "utf8").replaceAll("https://eski.example", url);
  const stop = () => server.close().closeAllConnections();
  return { url, asked, answers, stop, xml: read("export.xml"), expected: JSON.parse(read("posts.json")) };
}
