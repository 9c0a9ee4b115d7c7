/**
 * Makes 'Geri' the browser's own Back, wherever the step before this one is on this site. The router numbers its steps
 * in `idx`, and a page that was loaded whole is marked here. It is inline, so that it works before the scripts have come.
 * `navigation.back()` is preferred, because it passes over the steps that a game has taken inside its frame.
 */
export const WAY_BACK_SCRIPT =
  `history.replaceState({isInner:history.length>1&&document.referrer.startsWith(origin+"/"),...history.state},"");` +
  `addEventListener("click",e=>{let s=history.state;if((s?.idx||s?.isInner)&&!e.ctrlKey&&!e.metaKey&&e.target.closest("[data-back]"))` +
  `e.preventDefault(),e.stopImmediatePropagation(),(self.navigation?.canGoBack?navigation:history).back()},!0)`;
