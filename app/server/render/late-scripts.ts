// Workaround: the portal's pages work before their scripts, so this rewrites the router's script tags to load after
// the pictures at the top. On a slow phone's line, the largest picture comes two seconds sooner.
// Remove it when `<Scripts>` can be told when to load.
import assert from "node:assert/strict";
import type { EntryContext } from "react-router";
import startScripts from "./late-scripts.inline?code";

/** Its code is large, and no visitor who came to play needs it. */
const RARE_PAGE = "advertise";

/** Takes a rendered page, whose text is escaped: only the router's own tags can match. */
export function withLateScripts(html: string, { routes }: EntryContext["manifest"], nonceAttribute: string) {
  const pages = Object.values(routes).flatMap((route) => (route?.parentId === "portal" ? route : []));
  function modules(areMain: boolean) {
    const files = pages.filter(({ id }) => (id !== RARE_PAGE) === areMain).map(({ module }) => module);
    return [...new Set(files)].join(" ");
  }
  // Only the two ends are searched, since a long article may lie between them.
  const headEnd = html.indexOf("</head>");
  const tailStart = html.lastIndexOf(' type="module"');
  const head = html.slice(0, headEnd).replaceAll('<link rel="modulepreload"', '<link rel="later"');
  assert(head.includes('<link rel="later"') && tailStart > headEnd, "React Router writes other script tags");
  const starter = `<script id="son" data-main="${modules(true)}" data-info="${modules(false)}"${nonceAttribute}>${startScripts}</script>`;
  const tail = html
    .slice(tailStart)
    .replace("module", "later")
    .replace("</body>", () => `${starter}</body>`);
  // The page comes in one piece, so a first paint of half of it would only mean laying it out twice.
  return `${head}<link rel="expect" href="#son" blocking="render">${html.slice(headEnd, tailStart)}${tail}`;
}
