import { useEffect, useEffectEvent, type RefObject } from "react";
import { MAX_SEARCH_CHARS, SEARCH_DELAY_MS } from "~/lib/constants";
import { MESSAGES } from "~/lib/http/messages";
import { Icon, ICONS } from "~/ui/Icon";
import { Spinner } from "~/ui/Spinner";
import styles from "./GameBrowser.module.css";
import { GRID_ANCHOR } from "./grid-view";

/** The navbar has the same input on pages without a grid. */
export const SEARCH_INPUT = {
  id: "ara",
  type: "search",
  name: "q",
  placeholder: MESSAGES.searchGames,
  "aria-label": "Oyun ara",
  maxLength: MAX_SEARCH_CHARS,
  autoComplete: "off",
  enterKeyHint: "search",
} as const;

interface SearchBoxProps {
  input: RefObject<HTMLInputElement | null>;
  /** The page that shows the results. */
  path: string;
  term: string;
  isBusy: boolean;
  onSearch(term: string, delayMs?: number): void;
  onEnter(): void;
}

/** A plain GET form, which searches as the visitor types where scripts run. */
export function SearchBox({ input, path, term, isBusy, onSearch, onEnter }: SearchBoxProps) {
  function searchTyped(delayMs?: number) {
    onSearch(input.current?.value.trim() ?? "", delayMs);
    // The results would otherwise be under the keyboard.
    if (input.current?.value) input.current.form?.scrollIntoView();
  }

  const catchUp = useEffectEvent(() => {
    if (input.current?.value.trim() !== term) searchTyped();
  });
  // Searches for what was typed before hydration.
  useEffect(() => catchUp(), []);

  return (
    <form
      role="search"
      action={`${path}#${GRID_ANCHOR}`}
      className={styles.search}
      onSubmit={(event) => {
        event.preventDefault();
        searchTyped();
        onEnter();
        // Puts the phone's keyboard away, which hides half of the results.
        if (matchMedia("(pointer: coarse)").matches) input.current?.blur();
      }}
    >
      {isBusy ? <Spinner /> : <Icon path={ICONS.search} />}
      <input {...SEARCH_INPUT} ref={input} defaultValue={term} onInput={() => searchTyped(SEARCH_DELAY_MS)} />
      <a
        href={path}
        aria-label="Aramayı temizle"
        onClick={(event) => {
          event.preventDefault();
          if (input.current) input.current.value = "";
          input.current?.focus();
          searchTyped();
        }}
      >
        <Icon path={ICONS.close} />
      </a>
    </form>
  );
}
