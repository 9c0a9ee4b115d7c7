/**
 * Runs before the page's own scripts arrive, and leaves on each element what happened to it: a frame that
 * loaded, a picture that failed, an ad that was followed, a button that was tapped. CSS and React read
 * these marks.
 */
export const EARLY_SCRIPT =
  `for(let[t,s,m]of[["load","iframe","loaded"],["error","img","failed"],["click","button.needs-script","tapped"],` +
  `["click","[rel~=sponsored]","followed"],["auxclick","[rel~=sponsored]","followed"]])` +
  `document.addEventListener(t,e=>e.button>1||e.target.closest?.(s)?.setAttribute("data-"+m,""),!0)`;

const tappedButtons = () => document.querySelectorAll<HTMLElement>("[data-tapped]");

/** For a click that React is about to handle itself. */
export function forgetEarlyTaps() {
  for (const button of tappedButtons()) delete button.dataset.tapped;
}

/** Once hydrated: does what a button was tapped for while it couldn't. */
export function replayEarlyTaps() {
  for (const button of tappedButtons()) button.click();
}
