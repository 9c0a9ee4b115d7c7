// Makes 'Geri' the browser's own Back, wherever the step before this one is on this site. It is inline, so that it works
// before the page's scripts have come.

// The router numbers its own steps of history in `idx`. A page that was loaded whole is marked here instead.
const isInner = history.length > 1 && document.referrer.startsWith(origin + "/");
history.replaceState({ isInner, ...history.state }, "");

addEventListener(
  "click",
  (event) => {
    const hasStepBefore = history.state?.idx || history.state?.isInner;
    if (!hasStepBefore || event.ctrlKey || event.metaKey) return;
    if (!(event.target as Element).closest("[data-back]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // `navigation.back()` passes over the steps that a game has taken inside its frame.
    if (self.navigation?.canGoBack) navigation.back();
    else history.back();
  },
  true,
);

export {};
