// Workaround: the portal's pages work before their scripts, so this rewrites the router's script tags to load after
// the pictures at the top. On a slow phone's line, the largest picture comes two seconds sooner.
// Remove it when `<Scripts>` can be told when to load.
import assert from "node:assert/strict";
import type { EntryContext } from "react-router";
import { RECORD_ARRIVAL } from "~/features/portal/arrival";

const MAX_WAIT_MS = 2000;
/** A picture that has been decoded takes a busy phone this long to reach the screen. */
const DRAWING_MS = 200;
const INFO_PAGES_WAIT_MS = 5000;
const MAIN_PAGES = /\b(home|category|game)$/;

/**
 * An observer's first call comes after a paint. A copy of a script has the same hash, so the policy allows it.
 *
 * The other pages' code is fetched ahead too, because the router answers code that fails to come with a reload, which
 * offline ends on the browser's error page. The rarely opened ones wait for the first touch, or a few seconds.
 */
const startScripts = (mainPages: string[], infoPages: string[]) => `${RECORD_ARRIVAL}{
let after = (ms) => new Promise((go) => setTimeout(go, ms));
let fetchAhead = (modules) => navigator.onLine && modules.map((module) => import(module).catch(() => {}));
let pictures = [...document.querySelectorAll("img[fetchpriority=high]")].filter((picture) => picture.offsetWidth);
Promise.race([Promise.allSettled(pictures.map((picture) => picture.decode())), after(${MAX_WAIT_MS})])
.then(() => document.body.animate(null, pictures.length && ${DRAWING_MS}).finished).then(() =>
new IntersectionObserver((_, observer) => {
observer.disconnect();
for (let link of document.querySelectorAll("link[rel=later]")) link.rel = "modulepreload";
let { text } = document.querySelector("script[type=later]");
document.head.append(Object.assign(document.createElement("script"), { type: "module", text }));
fetchAhead(${JSON.stringify(mainPages)});
Promise.race([new Promise((go) => addEventListener("pointerdown", go)), after(${INFO_PAGES_WAIT_MS})]).then(() => fetchAhead(${JSON.stringify(infoPages)}));
}).observe(document.body));
}`;

/** Takes a rendered page, whose text is escaped: only the router's own tags can match. */
export function withLateScripts(html: string, { routes }: EntryContext["manifest"], nonceAttribute: string) {
  const pages = Object.values(routes).flatMap((route) => (route?.parentId === "portal" ? route : []));
  const modules = (areMain: boolean) =>
    pages.filter(({ id }) => MAIN_PAGES.test(id) === areMain).map(({ module }) => module);
  const late = html
    .replaceAll('<link rel="modulepreload"', '<link rel="later"')
    .replace(/(<script[^>]* type=")module"/, '$1later"');
  assert(/<link rel="later".*<script[^>]* type="later"/s.test(late), "React Router writes other script tags");
  // The page comes in one piece, so a first paint of half of it would only mean laying it out twice.
  return late
    .replace("</head>", '<link rel="expect" href="#son" blocking="render"></head>')
    .replace(
      "</body>",
      `<script id="son"${nonceAttribute}>${startScripts(modules(true), modules(false))}</script></body>`,
    );
}
