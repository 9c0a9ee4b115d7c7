/** After a pause of this length, what was typed counts as a search. */
const PAUSE_MS = 5000;
const MIN_CHARS = 2;

/** Calls `onFinished` for each search that a visitor meant, and not for the keystrokes that led to it. */
export function watchSearches(onFinished: (term: string) => void) {
  let typed = "";
  let longest = "";
  let reported = "";
  let timer: ReturnType<typeof setTimeout> | undefined;

  function finish(term: string) {
    clearTimeout(timer);
    if (term.length >= MIN_CHARS && term !== reported) onFinished((reported = term));
  }

  /** Ignores the letters that remain while a finished search is being deleted. */
  const finishUnlessLeftOver = (term: string) => reported.startsWith(term) || finish(term);

  /** `shown` is the search on the screen, which Back or a link may have brought. */
  function type(term: string, shown = "") {
    if (!typed) typed = longest = reported = shown;
    // The box was emptied or typed over. If it was deleted letter by letter, the longest term is the search.
    if (term[0] !== longest[0] || (term.length === 1 && typed.length > 2)) {
      finishUnlessLeftOver(typed.length > 1 ? typed : longest);
      reported = longest = "";
    }
    if (!longest.startsWith(term)) longest = term;
    typed = term;
    clearTimeout(timer);
    timer = setTimeout(finishUnlessLeftOver, PAUSE_MS, term);
  }

  /** For Enter, a tap on a result, and leaving the page. */
  function settle() {
    finish(typed);
    longest = typed;
  }

  return { type, settle };
}
