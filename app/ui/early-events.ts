// early-events.inline.ts marks the buttons that are tapped before React can handle them.

const tappedButtons = () => document.querySelectorAll<HTMLElement>("[data-tapped]");

/** For a click that React is about to handle itself. */
export function clearEarlyTaps() {
  for (const button of tappedButtons()) delete button.dataset.tapped;
}

/** Clicks each of them again. Call it once the page is hydrated. */
export function replayEarlyTaps() {
  for (const button of tappedButtons()) button.click();
}
