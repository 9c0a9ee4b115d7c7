import { startTransition, StrictMode } from "react";
import { hydrateRoot } from "react-dom/client";
import { HydratedRouter } from "react-router/dom";

startTransition(() => {
  hydrateRoot(
    document,
    <StrictMode>
      {/* A transition is drawn in slices, which doubles the time of Back on a slow phone. */}
      <HydratedRouter useTransitions={false} />
    </StrictMode>,
  );
});
