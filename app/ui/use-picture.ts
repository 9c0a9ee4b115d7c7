import { useCallback, useState } from "react";

/** Tries the addresses in order. Spread `imageProps` on an `img` whose key is its `src`. */
export function usePicture(addresses: string[]) {
  const [outcomes, setOutcomes] = useState<Record<string, "loaded" | "failed">>({});
  const src = addresses.find((address) => address && outcomes[address] !== "failed");

  const settle = useCallback(
    (outcome: "loaded" | "failed") =>
      setOutcomes((earlier) => (src ? { ...earlier, [src]: outcome } : earlier)),
    [src],
  );
  // It may have loaded or failed before hydration, when nothing of React's was listening.
  const ref = useCallback(
    (image: HTMLImageElement | null) => {
      if (image?.dataset.failed !== undefined) settle("failed");
      else if (image?.complete && image.naturalWidth > 0) settle("loaded");
    },
    [settle],
  );

  return {
    state: src ? (outcomes[src] ?? "loading") : "failed",
    imageProps: {
      src,
      ref,
      onLoad: () => settle("loaded"),
      onError: () => settle("failed"),
      suppressHydrationWarning: true,
    },
  };
}
