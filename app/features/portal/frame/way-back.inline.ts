// Makes 'Geri' the browser's own Back if the previous history entry is on this site. It is inline, so that it works
// before the page's scripts have loaded.

// The router numbers its own history entries in `idx`. The entry of a full page load is marked here instead.
const isInner = history.length > 1 && document.referrer.startsWith(origin + "/");
history.replaceState({ isInner, ...history.state }, "");

addEventListener(
  "click",
  (event) => {
    const hasPreviousEntry = history.state?.idx || history.state?.isInner;
    if (!hasPreviousEntry || event.ctrlKey || event.metaKey) return;
    if (!(event.target as Element).closest("[data-back]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // `navigation.back()` skips the entries that a game has added inside its frame.
    if (self.navigation?.canGoBack) navigation.back();
    else history.back();
  },
  true,
);

export {};
