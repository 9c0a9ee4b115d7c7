/** Typing that rests this long is finished, whatever the visitor does next. */
const REST_MS = 5000;
const MIN_CHARS = 2;

/** Tells the searches that a visitor meant from the keystrokes that led to them. */
export function watchSearches(onFinished: (term: string) => void) {
  let [typed, longest, told] = ["", "", ""];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function finish(term = typed) {
    clearTimeout(timer);
    // What is left while a finished search is being deleted is no search.
    if (term.length >= MIN_CHARS && !told.startsWith(term)) onFinished((told = term));
  }

  /** `shown` is the search on the screen, which Back or a link may have brought. */
  function type(term: string, shown = "") {
    if (!typed) typed = longest = told = shown;
    // The box was emptied or typed over. Whoever deletes letter by letter meant the whole word.
    if (term[0] !== longest[0]) {
      finish(typed.length > 1 ? typed : longest);
      told = "";
    }
    if (!term || !longest.startsWith(term)) longest = term;
    typed = term;
    clearTimeout(timer);
    timer = setTimeout(finish, REST_MS);
  }

  /** For Enter, a tap on a result, and leaving the page. */
  function settle() {
    finish();
    longest = typed;
  }

  return { type, settle };
}
