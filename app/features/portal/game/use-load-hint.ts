import { useEffect, useRef, useState } from "react";
import { REQUEST_TIMEOUT_MS } from "~/lib/constants";

const QUESTION_MS = 30_000;

export const LOAD_HINTS = {
  silent: "Oyunun sunucusu yanıt vermiyor. Şunları deneyin:",
  unsure: "Oyun açılmadı mı? Şunları deneyin:",
};

/**
 * The hint for a game that may not have opened. A frame fires `load` for the browser's error page too, so a loaded frame
 * gets a question until the visitor touches it. Some games hide touches from us, so the question also times out.
 */
export function useLoadHint(attempt: number, isInSight: boolean) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [hint, setHint] = useState<keyof typeof LOAD_HINTS>();

  useEffect(() => {
    if (!isInSight) return;
    const stop = new AbortController();
    const marks = frame.current?.dataset ?? {};
    let hasWaited = false;
    function update() {
      if (document.activeElement === frame.current) marks.dismissed = "";
      if (hasWaited) setHint(!("loaded" in marks) ? "silent" : "dismissed" in marks ? undefined : "unsure");
    }
    const timers = [
      setTimeout(() => {
        hasWaited = true;
        update();
      }, REQUEST_TIMEOUT_MS),
      setTimeout(() => {
        marks.dismissed = "";
        update();
      }, REQUEST_TIMEOUT_MS + QUESTION_MS),
    ];
    // A touch in the frame shows only as the page's losing the focus to it.
    window.addEventListener("blur", () => timers.push(setTimeout(update)), { signal: stop.signal });
    frame.current?.addEventListener("load", update, { signal: stop.signal });
    return () => {
      stop.abort();
      timers.forEach(clearTimeout);
      setHint(undefined);
    };
  }, [attempt, isInSight]);

  function dismiss() {
    frame.current?.setAttribute("data-dismissed", "");
    setHint(undefined);
  }
  return { frame, hint, dismiss };
}
