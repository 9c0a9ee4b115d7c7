// The oldest browsers are never run. Instead, the features that the build uses are checked against MDN's data.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { OLDEST_BROWSERS } from "../../vite.config";
import { lackingIn } from "../support/compatibility.js";
import { startMakara } from "../support/makara.js";

const ASSETS = join(import.meta.dirname, "../../build/client/assets");
const FILES = readdirSync(ASSETS).filter((name) => /\.(js|css)$/.test(name));
const read = (name) => readFileSync(join(ASSETS, name), "utf8");

const PANEL_BROWSERS = OLDEST_BROWSERS.map((target) => target.replace("15.4", "16.2"));

/** What we use although one of the oldest browsers lacks it, by why that does no harm. */
const HARMLESS = {
  "It is a library's own method, which shares its name with a browser's": [
    ".createContext()",
    ".configure()",
    ".use()",
    ".subscribe()",
  ],
  "React or the router looks for it first": [
    "navigator.connection",
    "navigation",
    ".startViewTransition()",
    ".skipTransition()",
  ],
  "Without it, the share button copies the link": ["navigator.share", ".share()"],
  "Without it, the game fills the window": [
    "document.fullscreenElement",
    "document.exitFullscreen",
    ".exitFullscreen()",
    ".requestFullscreen()",
  ],
  "Safari has it under its prefix": ["user-select"],
  "It is for a mouse, which an iPhone lacks": ["cursor", "resize"],
  "Each engine has its own, and ignores the others'": [
    ":-webkit-progress-bar",
    ":-webkit-progress-value",
    ":-moz-progress-bar",
    ":-webkit-search-cancel-button",
    "-webkit-tap-highlight-color",
  ],
  "Without it, a button that is meant for a page with or without scripts shows on both": ["(scripting)"],
  "It is what a grid does anyway, unless it has height to spare": ["align-content: start"],
  "Without it, scrolling is only less smooth or tidy": [
    "content-visibility",
    "overflow-anchor",
    "scrollbar-width",
    "scroll-initial-target",
  ],
  "Without it, an ad's picture that is smaller than its box isn't enlarged": ["zoom"],
  "Without it, the last line of the footer's links may be short": ["text-wrap"],
  "Without it, a printed report has the browser's own margins and colours": ["@page", "print-color-adjust"],
};
const isHarmless = (name) =>
  Object.values(HARMLESS).some((names) => names.includes(name) || names.includes(name.replace(/: .*/, "")));

/** The files of every route outside the panel, and the files that those import. */
function visitorsFiles() {
  const manifest = read(FILES.find((name) => /^manifest-\w+\.js$/.test(name)));
  const { entry, routes } = JSON.parse(manifest.match(/\{.*\}/s)[0]);
  const outsidePanel = Object.values(routes).filter(({ id }) => !id.includes("admin"));
  const namedIn = (text) => FILES.filter((name) => text.includes(name));
  const files = new Set(namedIn(JSON.stringify([entry, outsidePanel])));
  for (const file of files) for (const name of namedIn(read(file))) files.add(name);
  return files;
}

test("the build uses nothing that the oldest browsers lack, unless that is harmless", () => {
  const forVisitors = visitorsFiles();
  expect(forVisitors.size).toBeGreaterThan(10);
  const lacking = FILES.flatMap((file) =>
    lackingIn(file, read(file), forVisitors.has(file) ? OLDEST_BROWSERS : PANEL_BROWSERS)
      .filter((name) => !isHarmless(name))
      .map((name) => `${name} in ${file}`),
  );
  expect(lacking).toEqual([]);
});

test("nor do the scripts that stand in a visitor's page", async () => {
  const makara = await startMakara();
  onTestFinished(() => makara.stop("SIGKILL"));
  await makara.addAd({ adType: "square", isSplash: true });
  const pages = await Promise.all(["/", "/game/wolf-gold"].map((path) => makara.call("GET", path)));
  const text = pages.map((page) => page.text).join("");
  const scripts = [...text.matchAll(/<script(?![^>]*json)[^>]*>(.+?)<\/script>/gs)].map(([, code]) => code);
  expect(scripts.length).toBeGreaterThan(9);
  expect(
    scripts.flatMap((code) => lackingIn("a.js", code, OLDEST_BROWSERS)).filter((name) => !isHarmless(name)),
  ).toEqual([]);
});

test("the inline scripts aren't in the browser's bundle as well", () => {
  const onlyInline = /link\[rel=later\]|\[rel~=sponsored\]|isInner:|setAttribute\(.data-due/;
  expect(FILES.filter((name) => name.endsWith(".js") && onlyInline.test(read(name)))).toEqual([]);
});

test.each([
  ["a.js", "Object.keys(a).map(f) && b.values().map(f)", ["Iterator.map()"]],
  ["a.js", "new RegExp(`(?<=a)`)", ["(?<=)"]],
  ["a.js", "term.slice(0, 9).toWellFormed()", [".toWellFormed()"]],
  ["a.js", "list.toSorted().at(-1)", [".toSorted()"]],
  [
    "a.js",
    "URL.canParse(text) && AbortSignal.timeout(9)",
    [".canParse()", "URL.canParse", "AbortSignal.timeout"],
  ],
  ["a.js", "requestIdleCallback(() => /(?<=a)b/)", ["requestIdleCallback", "(?<=)"]],
  ["a.css", "@media (width >= 460px) { a { height: 2lh; &:has(b) { top: 1dvh } } }", ["(a < b)", "lh", "&"]],
])("the check finds what iOS 15.4 lacks in %s: %s", (file, text, names) => {
  expect(lackingIn(file, text, ["ios15.4"])).toEqual(names);
});
