import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useLocation } from "react-router";
import { GAME_MESSAGES } from "~/features/games/messages";
import { Spinner } from "~/ui/Spinner";
import { OnceOnScreen, sendCount } from "../on-screen";
import { FailureNotice } from "../frame/Notice";
import type { Place } from "../portal";
import { Chips, type Chip } from "./Chips";
import { watchSearches } from "./finished-searches";
import styles from "./GameBrowser.module.css";
import { interceptClick, TileSection } from "./GameTile";
import { GRID_ANCHOR, searchOf, SORTS, type GridView } from "./grid-view";
import { SearchBox } from "./SearchBox";
import { Tiles } from "./Tiles";
import { useGridView } from "./use-grid-view";

interface MoreTilesProps {
  href: string;
  rel?: string;
  isLoading: boolean;
  onMore(): void;
}

/** Crawlers are led through the games in one order only. */
const relOf = (sort: GridView["sort"]) => (sort === "newest" ? undefined : "nofollow");

/** A real link to the next tiles, and the sentinel that fetches them when it comes near the screen. */
function MoreTiles({ isLoading, onMore, ...plain }: MoreTilesProps) {
  const link = useRef<HTMLAnchorElement>(null);
  const onNear = useEffectEvent(onMore);

  useEffect(() => {
    if (isLoading || !link.current) return;
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && onNear(), {
      rootMargin: "120px",
    });
    observer.observe(link.current);
    return () => observer.disconnect();
  }, [isLoading]);

  return (
    <a
      ref={link}
      {...plain}
      className={styles.more}
      aria-busy={isLoading}
      onClick={(event) => {
        event.preventDefault();
        if (!isLoading) onMore();
      }}
    >
      {isLoading && <Spinner />}
      <span>Daha Fazla Oyun</span>
    </a>
  );
}

const SORT_LABELS = { newest: "En Yeni", played: "Çok Oynanan", rtp: "En Yüksek RTP", az: "A–Z" };

function endText({ term, listing, skipped }: GridView) {
  if (listing.tiles.length > 0 || skipped) return "Tüm oyunlar gösteriliyor";
  if (term) return `"${term}" ile ilgili sonuç bulunamadı`;
  return "Burada henüz oyun yok";
}

/** Counts each finished search. */
function useSearchCount() {
  const [searches] = useState(() => watchSearches((search) => sendCount({ search })));
  useEffect(() => {
    document.addEventListener("visibilitychange", searches.settle);
    return () => {
      document.removeEventListener("visibilitychange", searches.settle);
      searches.settle();
    };
  }, [searches]);
  return searches;
}

interface GameBrowserProps {
  loaded: GridView;
  gridAds: Place[];
  /** False while the ads' places wait for a new draw. */
  hasAds: boolean;
  /** The rows of links, by their labels. */
  chips: Record<string, Chip[]>;
  /** The category or provider whose page this is. */
  group?: { key: string; path: string };
}

/** The search box, the sort links and the grid. Its links stay on whichever page it is put on. */
export function GameBrowser({ loaded, gridAds, hasAds, chips, group }: GameBrowserProps) {
  const { view, restored, pending, retry, show, showMore } = useGridView(loaded, group?.key);
  const { term, sort, skipped, listing } = view;
  const searches = useSearchCount();
  const { pathname } = useLocation();
  const input = useRef<HTMLInputElement>(null);
  const section = useRef<HTMLElement>(null);

  // Not on blur: closing a phone's keyboard would then take away the results that the visitor wants to see.
  const resetIfOutside = useEffectEvent(({ type, target }: Event) => {
    if (!input.current?.value || !(target instanceof Element) || !target.isConnected) return;
    // A tap moves the focus as the finger lands, and the page must not shift before it lifts.
    if (type === "focusin" && !target.matches(":focus-visible")) return;
    if (section.current?.contains(target) || target.closest("dialog, [data-keeps-search]")) return;
    input.current.value = "";
    searches.type("");
    show({ term: "", sort });
  });
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ["click", "focusin"])
      document.addEventListener(type, (event) => resetIfOutside(event), { signal: stop.signal });
    return () => stop.abort();
  }, []);

  const hrefOf = (search: string) => `${pathname}${search}#${GRID_ANCHOR}`;
  const moreHref = hrefOf(searchOf(view, { after: listing.next, skipped: skipped + listing.tiles.length }));
  return (
    <section
      ref={section}
      id={GRID_ANCHOR}
      className={styles.browser}
      aria-label="Oyunlar"
      data-changing={pending === "view" || undefined}
    >
      <SearchBox
        input={input}
        path={pathname}
        term={term}
        isBusy={pending === "view"}
        onSearch={(typed, delayMs) => {
          searches.type(typed, term);
          show({ term: typed, sort }, delayMs);
        }}
        onEnter={searches.settle}
      />
      <div className={styles.heading}>
        <p role="status">{term && `${listing.total.toLocaleString("tr")} oyun bulundu`}</p>
        {term && group && <span>· tüm oyunlar arasında</span>}
        {!term && (
          <nav className={styles.sorts} aria-label="Sıralama">
            {SORTS.map((option) => (
              <a
                key={option}
                href={hrefOf(searchOf({ term, sort: option }))}
                rel={relOf(option)}
                aria-current={option === sort || undefined}
                onClick={(event) => interceptClick(event) && show({ term, sort: option })}
              >
                {SORT_LABELS[option]}
              </a>
            ))}
          </nav>
        )}
      </div>
      {!term &&
        Object.entries(chips).map(([label, row]) => (
          <Chips key={label} label={label} chips={row} current={group?.path} search={searchOf(view)} asRow />
        ))}
      {retry && <FailureNotice text={GAME_MESSAGES.listFailed} onRetry={retry} />}
      <Tiles view={view} gridAds={gridAds} hasAds={hasAds} restored={restored} />
      {!listing.next && <p className={styles.end}>{endText(view)}</p>}
      {listing.next && !retry && pending !== "view" && (
        <MoreTiles href={moreHref} rel={relOf(sort)} isLoading={pending !== undefined} onMore={showMore} />
      )}
      {loaded.term && <OnceOnScreen act={() => sendCount({ search: loaded.term })} />}
      <TileSection title="Bunu mu aradınız?" tiles={listing.suggestions ?? []} />
    </section>
  );
}
