// Opens the game's splash with the page, rather than seconds later over a game that is being played.
import { SPLASH_COUNTDOWN_S, SPLASH_IMAGE_FALLBACK_MS } from "~/lib/constants";

const splash = document.currentScript?.previousElementSibling as HTMLDialogElement;

function closeUnlessHydrated() {
  if (!("hydrated" in document.documentElement.dataset)) splash.close();
}

function open() {
  splash.showModal();
  splash.focus();
  splash.dataset.openedAt = `${Date.now()}`;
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
  // In a hidden tab or behind the phone-only screen, GameSplash opens it once the page can be seen.
  if (document.hidden || !splash.parentElement?.offsetWidth) splash.dataset.due = "";
  else open();
}
