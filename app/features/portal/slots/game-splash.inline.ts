// Opens the game's splash with the page, rather than seconds later over a game that is being played.
import { SPLASH_COUNTDOWN_S, SPLASH_IMAGE_FALLBACK_MS } from "~/lib/constants";
import { isReached, limitOf, openSplash } from "./daily-limit";

function open(splash: HTMLDialogElement) {
  function closeUnlessHydrated() {
    if (!("hydrated" in document.documentElement.dataset)) splash.close();
  }
  openSplash(splash);
  const picture = splash.querySelector("img");
  picture?.addEventListener("error", closeUnlessHydrated);
  setTimeout(() => {
    // A picture has a width as soon as its first bytes have come.
    if (!picture?.naturalWidth) splash.close();
  }, SPLASH_IMAGE_FALLBACK_MS);
  // If the page's scripts never come, nothing counts down.
  setTimeout(closeUnlessHydrated, SPLASH_IMAGE_FALLBACK_MS + SPLASH_COUNTDOWN_S * 1000);
}

// After a reload or Back, the history entry already has a state.
const isFromOutside = !history.state && !(document.referrer + "/").startsWith(origin + "/");
if (isFromOutside) {
  const choices = [...document.querySelectorAll("dialog")];
  const splash = choices.find((choice) => !isReached(limitOf(choice)));
  if (splash?.parentElement?.offsetWidth && !document.hidden) open(splash);
  // GameSplash takes over in a hidden tab, behind the phone-only screen, and to count a slot that stays empty.
  else choices[0]?.setAttribute("data-due", "");
}
