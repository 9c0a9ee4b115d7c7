import { useEffect, useRef, type ComponentProps, type ReactNode } from "react";
import { formatNumber } from "~/lib/input/format";
import { ADMIN_ICONS } from "../admin-icons";
import { ButtonLink } from "../Button";
import { Note } from "../Card";
import { FilterForm, SearchInput } from "../FilterForm";
import { ICONS } from "../Icon";
import { Pagination } from "../Pagination";
import { Table, type TableProps } from "../Table";
import { PANEL_LABELS, useScreen } from "./panel";
import styles from "./ListParts.module.css";

/**
 * A table whose rows become small grids where it is narrow. There a cell shows its `data-label`, and only
 * the headers that sort stay in sight. `className` lays the grid out.
 */
export function StackingTable(props: TableProps) {
  return (
    <div className={styles.container}>
      <Table {...props} className={`${styles.stacking} ${props.className}`} />
    </div>
  );
}

/** A list with a line between its rows. */
export const Rows = (list: ComponentProps<"ul">) => <ul className={styles.rows} {...list} />;

/** The part of a row that fills the free width: a name, and the note under it. */
export const RowText = ({ children }: { children: ReactNode }) => (
  <div className={styles.text}>{children}</div>
);

/** Opens the dialog that adds an item. */
export function AddLink({ list, children }: { list?: string; children: ReactNode }) {
  return (
    <ButtonLink to={useScreen(list).dialogUrl("new")} tone="primary" icon={ADMIN_ICONS.plus}>
      {children}
    </ButtonLink>
  );
}

/** The search box of a screen whose list has no other filter. */
export function ListSearch(input: ComponentProps<typeof SearchInput>) {
  return (
    <FilterForm to={useScreen().url({ q: "", page: "" })} submitLabel={PANEL_LABELS.search}>
      <SearchInput {...input} />
    </FilterForm>
  );
}

const ROW_ICONS = {
  share: ICONS.share,
  edit: ADMIN_ICONS.edit,
  delete: ADMIN_ICONS.trash,
};

interface RowLinkProps {
  action: keyof typeof ROW_ICONS;
  name: string;
  to: string;
}

export function RowLink({ action, name, to }: RowLinkProps) {
  return (
    <ButtonLink
      to={to}
      tone="quiet"
      icon={ROW_ICONS[action]}
      aria-label={`${PANEL_LABELS[action]}: ${name}`}
    />
  );
}

interface RowActionsProps {
  name: string;
  editTo: string;
  deleteTo: string;
  children?: ReactNode;
}

export function RowActions({ name, editTo, deleteTo, children }: RowActionsProps) {
  return (
    <div className={styles.actions}>
      {children}
      <RowLink action="edit" name={name} to={editTo} />
      <RowLink action="delete" name={name} to={deleteTo} />
    </div>
  );
}

interface PagedFooterProps {
  label: string;
  /** What the list counts, for "Toplam 12 oyun", which comes before the other notes. */
  noun?: string;
  notes?: string[];
  paged: { page: number; pageCount: number; total: number };
  /** Needed unless the screen's `page` parameter holds the page. */
  urlOf?: (page: number) => string;
}

export function PagedFooter({ label, noun, notes = [], paged, urlOf }: PagedFooterProps) {
  const { page, pageCount, total } = paged;
  const allNotes = noun ? [`Toplam ${formatNumber(total)} ${noun}`, ...notes] : notes;
  const { url } = useScreen();
  const ref = useRef<HTMLDivElement>(null);
  const isTurning = useRef(false);
  // The page links scroll the list to its top. Back and a search leave the scroll position alone.
  useEffect(() => {
    const list = ref.current?.closest("dialog, section");
    if (list && isTurning.current) {
      list.scrollTop = 0;
      if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
    }
    isTurning.current = false;
  }, [page]);

  return (
    <div ref={ref} className={styles.footer}>
      <div aria-live="polite">
        <strong>{page > pageCount ? `Toplam ${pageCount} sayfa` : `Sayfa ${page} / ${pageCount}`}</strong>
        <Note>{allNotes.join(" · ")}</Note>
      </div>
      <Pagination
        label={label}
        page={page}
        pageCount={pageCount}
        urlOf={urlOf ?? ((page) => url({ page }))}
        onTurn={() => (isTurning.current = true)}
      />
    </div>
  );
}
