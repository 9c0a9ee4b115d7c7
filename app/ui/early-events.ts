/**
 * Runs before the page's own scripts arrive, and leaves on each element what happened to it: a frame that
 * loaded, a picture that failed, a link that was followed. CSS and React read these marks.
 */
export const EARLY_SCRIPT = [
  `document.addEventListener("load",e=>e.target.matches?.("iframe")&&(e.target.dataset.loaded=""),!0)`,
  `document.addEventListener("error",e=>e.target.matches?.("img")&&(e.target.dataset.failed=""),!0)`,
  `for(let t of["click","auxclick"])document.addEventListener(t,e=>e.button<2&&e.target.closest?.("a[rel~=sponsored]")?.setAttribute("data-followed",""),!0)`,
].join(";");
