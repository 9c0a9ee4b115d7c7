// Runs first in every page, long before the page's own scripts arrive.

const MIDDLE_BUTTON = 1;

/** Leaves a `data-` attribute on the element that an event happened to, for CSS and React to read later. */
function markOn(type: string, selector: string, mark: string) {
  document.addEventListener(
    type,
    (event: Event & { button?: number }) => {
      // The right button opens a menu, and follows no link.
      if ((event.button ?? 0) > MIDDLE_BUTTON) return;
      if (event.target instanceof Element) event.target.closest(selector)?.setAttribute("data-" + mark, "");
    },
    true,
  );
}

markOn("load", "iframe,img", "loaded");
markOn("click", "button.needs-script", "tapped");
markOn("click", "[rel~=sponsored]", "followed");
markOn("auxclick", "[rel~=sponsored]", "followed");

// A picture that fails is given its second address, and is marked when it has none left.
document.addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof Image)) return;
    if (target.dataset.next) {
      target.src = target.dataset.next;
      delete target.dataset.next;
    } else {
      target.dataset.failed = "";
    }
  },
  true,
);

// Where the browser blocks storage, the router's scroll script would throw, so it gets a storage that keeps nothing.
try {
  sessionStorage.removeItem("");
} catch {
  Reflect.defineProperty(window, "sessionStorage", { value: { getItem() {}, removeItem() {} } });
}

export {};
