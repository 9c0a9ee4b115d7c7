import { useCallback, useState } from "react";

/** Follows one picture, whose address doesn't change. Spread `imageProps` on its `img`. */
export function usePicture(src: string) {
  const [state, setState] = useState<"loading" | "loaded" | "failed">(src ? "loading" : "failed");
  // It may have loaded or failed before hydration, when nothing of React's was listening.
  const ref = useCallback((image: HTMLImageElement | null) => {
    if (image?.dataset.failed !== undefined) setState("failed");
    else if (image?.complete && image.naturalWidth > 0) setState("loaded");
  }, []);

  return {
    state,
    imageProps: {
      src,
      ref,
      onLoad: () => setState("loaded"),
      onError: () => setState("failed"),
      suppressHydrationWarning: true,
    },
  };
}
