import { useEffect, useRef, useState } from "react";
import { PATIENCE_MS } from "~/lib/constants";

const QUESTION_MS = 30_000;

export const DOUBTS = {
  silent: "Oyunun sunucusu yanıt vermiyor. Şunları deneyin:",
  unsure: "Oyun açılmadı mı? Şunları deneyin:",
};

/**
 * What to say about a game that may not have opened. A browser doesn't tell its own error page from the game, so one
 * that has loaded gets a question, unless the visitor has touched it. Some games hide a touch, so the question also
 * ends by itself.
 */
export function useDoubt(attempt: number, isInSight: boolean) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [doubt, setDoubt] = useState<keyof typeof DOUBTS>();

  useEffect(() => {
    if (!isInSight) return;
    const stop = new AbortController();
    const marks = frame.current?.dataset ?? {};
    let hasWaited = false;
    function judge() {
      if (document.activeElement === frame.current) marks.settled = "";
      if (hasWaited) setDoubt(!("loaded" in marks) ? "silent" : "settled" in marks ? undefined : "unsure");
    }
    const timers = [
      setTimeout(() => {
        hasWaited = true;
        judge();
      }, PATIENCE_MS),
      setTimeout(() => {
        marks.settled = "";
        judge();
      }, PATIENCE_MS + QUESTION_MS),
    ];
    // A touch in the frame shows only as the page's losing the focus to it.
    window.addEventListener("blur", () => timers.push(setTimeout(judge)), { signal: stop.signal });
    frame.current?.addEventListener("load", judge, { signal: stop.signal });
    return () => {
      stop.abort();
      timers.forEach(clearTimeout);
      setDoubt(undefined);
    };
  }, [attempt, isInSight]);

  function dismiss() {
    frame.current?.setAttribute("data-settled", "");
    setDoubt(undefined);
  }
  return { frame, doubt, dismiss };
}
