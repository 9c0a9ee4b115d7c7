import { useEffect, useState } from "react";
import { InlineScript } from "~/ui/InlineScript";
import { useHydrated } from "~/ui/use-browser-value";
import { OnceOnScreen, useIsOnScreen, useOnce } from "../on-screen";
import { choicesOf, type Showing, type EmptySlot } from "../portal";
import { isReturn } from "../record-arrival";
import { withinLimit } from "./daily-limit";
import openEarly from "./game-splash.inline?code";
import { canOpen, reportFailure, Splash } from "./Splash";
import { sendSlotView } from "./use-slot-view";

type State = { phase: "unknown" | "due" | "open" | "failed" | "closed"; chosen?: Showing };

const CLOSED: State = { phase: "closed" };

/** What the inline script has done with the choices' dialogs. */
function readState(choices: Showing[]): State {
  const dialogs = [...document.querySelectorAll("dialog")];
  const index = dialogs.findIndex(({ dataset }) => dataset.openedAt);
  const dialog = dialogs[index];
  if (!dialog) return dialogs[0]?.hasAttribute("data-due") ? { phase: "due" } : CLOSED;
  if (dialog.open) return { phase: "open", chosen: choices[index] };
  return dialog.querySelector("img[data-loaded]") ? CLOSED : { phase: "failed", chosen: choices[index] };
}

/** Opens only on a full page load, never after a navigation by the router. */
export function GameSplash({ showing }: { showing: Showing }) {
  const isHydrated = useHydrated();
  const isOnScreen = useIsOnScreen();
  const choices = choicesOf(showing);
  const [{ phase, chosen }, setState] = useState<State>(isHydrated ? CLOSED : { phase: "unknown" });
  if (phase === "unknown" && isHydrated) setState(readState(choices));

  useEffect(() => {
    if (phase === "failed" && chosen) reportFailure(chosen);
  }, [phase, chosen]);

  function openLate() {
    const place = withinLimit(showing);
    if (place.adId === undefined) {
      sendSlotView(place);
      return setState(CLOSED);
    }
    void canOpen(place).then((isReady) => setState(isReady ? { phase: "open", chosen: place } : CLOSED));
  }
  useOnce(phase === "due" && isOnScreen, openLate);

  if (phase === "closed" || phase === "failed") return null;
  return (
    <>
      {choices.map((choice) => (
        <Splash
          key={choice.adId}
          showing={choice}
          isOpen={choice.adId === chosen?.adId}
          onClose={() => setState(CLOSED)}
        />
      ))}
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
