/** Typing that rests this long is finished, whatever the visitor does next. */
const REST_MS = 5000;
const MIN_CHARS = 2;

/** Tells the searches that a visitor meant from the keystrokes that led to them. */
export function watchSearches(onFinished: (term: string) => void) {
  let [typed, longest, told] = ["", "", ""];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function finish(term: string) {
    clearTimeout(timer);
    if (term.length >= MIN_CHARS && term !== told) onFinished((told = term));
  }

  /** What is left while a finished search is being deleted is no search. */
  const finishUnlessLeftOver = (term: string) => told.startsWith(term) || finish(term);

  /** `shown` is the search on the screen, which Back or a link may have brought. */
  function type(term: string, shown = "") {
    if (!typed) typed = longest = told = shown;
    // The box was emptied or typed over. Whoever deletes letter by letter meant the whole word.
    if (term[0] !== longest[0] || (term.length === 1 && typed.length > 2)) {
      finishUnlessLeftOver(typed.length > 1 ? typed : longest);
      told = longest = "";
    }
    if (!longest.startsWith(term)) longest = term;
    typed = term;
    clearTimeout(timer);
    timer = setTimeout(finishUnlessLeftOver, REST_MS, term);
  }

  /** For Enter, a tap on a result, and leaving the page. */
  function settle() {
    finish(typed);
    longest = typed;
  }

  return { type, settle };
}
