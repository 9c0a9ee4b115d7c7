/**
 * Runs before the page's own scripts arrive, and leaves on each element what happened to it: a frame or picture that
 * loaded, a picture that failed, an ad that was followed, a button that was tapped. CSS and React read
 * these marks.
 */
const MARK_EVENTS =
  `for(let[t,s,m]of[["load","iframe,img","loaded"],["error","img:not([data-next])","failed"],["click","button.needs-script","tapped"],` +
  `["click","[rel~=sponsored]","followed"],["auxclick","[rel~=sponsored]","followed"]])` +
  `document.addEventListener(t,e=>e.button>1||e.target.closest?.(s)?.setAttribute("data-"+m,""),!0)`;

/** A picture that fails is given its second address. */
const TRY_NEXT_PICTURE = `document.addEventListener("error",({target:i})=>{if(i.dataset?.next)i.src=i.dataset.next,delete i.dataset.next},!0)`;

/** The router's scroll script would throw where the browser blocks storage. */
const TAME_BLOCKED_STORAGE =
  `try{sessionStorage.removeItem("")}` +
  `catch{Reflect.defineProperty(window,"sessionStorage",{value:{getItem(){},removeItem(){}}})}`;

export const EARLY_SCRIPT = `${MARK_EVENTS};${TRY_NEXT_PICTURE};${TAME_BLOCKED_STORAGE}`;

const tappedButtons = () => document.querySelectorAll<HTMLElement>("[data-tapped]");

/** For a click that React is about to handle itself. */
export function clearEarlyTaps() {
  for (const button of tappedButtons()) delete button.dataset.tapped;
}

/** Once hydrated: does what a button was tapped for while it couldn't. */
export function replayEarlyTaps() {
  for (const button of tappedButtons()) button.click();
}
