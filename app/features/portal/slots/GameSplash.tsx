import { useEffect, useState } from "react";
import { InlineScript } from "~/ui/InlineScript";
import { useHydrated } from "~/ui/use-browser-value";
import { OnceOnScreen, useIsOnScreen } from "../on-screen";
import type { Showing, EmptySlot } from "../portal";
import { isReturn } from "../record-arrival";
import openEarly from "./game-splash.inline?code";
import { canOpen, Splash } from "./Splash";
import { sendSlotView } from "./use-slot-view";

/** Opens only on a full page load, never after a navigation by the router. */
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
      <InlineScript code={openEarly} />
    </>
  );
}

/** Counts the visitors who would have had a splash. */
export function EmptyGameSplash({ emptySlot }: { emptySlot: EmptySlot }) {
  const [isFirstPage] = useState(!useHydrated());
  function count() {
    if (isFirstPage && !isReturn() && !`${document.referrer}/`.startsWith(`${origin}/`))
      sendSlotView(emptySlot);
  }
  return <OnceOnScreen act={count} />;
}
