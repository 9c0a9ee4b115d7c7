import { useEffect, useState } from "react";
import { SPLASH_COUNTDOWN_S, SPLASH_IMAGE_FALLBACK_MS } from "~/lib/constants";
import { InlineScript } from "~/ui/InlineScript";
import { arrivedBy, useHydrated } from "~/ui/use-browser-value";
import { OnceOnScreen, useIsOnScreen } from "../on-screen";
import type { Showing, EmptySlot } from "../portal";
import { canOpen, Splash } from "./Splash";
import { sendSlotView } from "./use-slot-view";

/** If the page's scripts never come, nothing would count down. */
const UNATTENDED_MS = SPLASH_IMAGE_FALLBACK_MS + SPLASH_COUNTDOWN_S * 1000;

/**
 * Opens the splash with the page, rather than seconds later over a game that is being played. It is for a visitor
 * from outside, and not for a reload or Back, whose step of history has a state already. Behind the gate or in a
 * hidden tab, it is only marked as due. If nothing of its picture has come by the fallback, it closes.
 */
const OPEN_EARLY = `{
let splash = document.currentScript.previousElementSibling;
let closeEarly = () => "hydrated" in document.documentElement.dataset || splash.close();
if (!history.state && !(document.referrer + "/").startsWith(origin + "/")) {
if (document.hidden || !splash.parentNode.offsetWidth) splash.dataset.due = "";
else {
splash.showModal();
splash.focus();
splash.dataset.openedAt = Date.now();
let picture = splash.querySelector("img");
picture.addEventListener("error", closeEarly);
setTimeout(() => picture.naturalWidth || splash.close(), ${SPLASH_IMAGE_FALLBACK_MS});
setTimeout(closeEarly, ${UNATTENDED_MS});
}}}`;

/** Only for the game that the document was loaded with. */
export function GameSplash({ showing }: { showing: Showing }) {
  const isHydrated = useHydrated();
  const isOnScreen = useIsOnScreen();
  const [phase, setPhase] = useState<"unknown" | "due" | "open" | "closed">(
    isHydrated ? "closed" : "unknown",
  );
  if (phase === "unknown" && isHydrated) {
    const dialog = document.querySelector("dialog");
    setPhase(dialog?.open ? "open" : dialog?.dataset.due === undefined ? "closed" : "due");
  }

  useEffect(() => {
    if (phase === "due" && isOnScreen)
      void canOpen(showing).then((isReady) => setPhase(isReady ? "open" : "closed"));
  }, [phase, isOnScreen, showing]);

  if (phase === "closed") return null;
  return (
    <>
      <Splash showing={showing} isOpen={phase === "open"} onClose={() => setPhase("closed")} />
      <InlineScript code={import.meta.env.SSR && OPEN_EARLY} />
    </>
  );
}

/** Counts the visitors who would have had a splash. */
export function EmptyGameSplash({ emptySlot }: { emptySlot: EmptySlot }) {
  const [isFirstPage] = useState(!useHydrated());
  function count() {
    if (
      isFirstPage &&
      !/reload|back/.test(arrivedBy() ?? "") &&
      !`${document.referrer}/`.startsWith(`${origin}/`)
    )
      sendSlotView(emptySlot);
  }
  return <OnceOnScreen act={count} />;
}
