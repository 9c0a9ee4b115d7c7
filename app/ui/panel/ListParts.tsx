import { useEffect, useRef, type ComponentProps, type ReactNode } from "react";
import { ADMIN_ICONS } from "../admin-icons";
import { ButtonLink } from "../Button";
import { Note } from "../Card";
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

/** The part of a row that takes the room: a name, and what is said under it. */
export const RowText = ({ children }: { children: ReactNode }) => (
  <div className={styles.text}>{children}</div>
);

export function Toolbar({ children }: { children: ReactNode }) {
  return <div className={styles.toolbar}>{children}</div>;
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
      <ButtonLink
        to={editTo}
        tone="quiet"
        icon={ADMIN_ICONS.edit}
        aria-label={`${PANEL_LABELS.edit}: ${name}`}
      />
      <ButtonLink
        to={deleteTo}
        tone="quiet"
        icon={ADMIN_ICONS.trash}
        aria-label={`${PANEL_LABELS.delete}: ${name}`}
      />
    </div>
  );
}

interface PagedFooterProps {
  label: string;
  notes: string[];
  paged: { page: number; pageCount: number };
  /** Needed unless the screen's `page` parameter holds the page. */
  urlOf?: (page: number) => string;
}

export function PagedFooter({ label, notes, paged, urlOf }: PagedFooterProps) {
  const { page, pageCount } = paged;
  const { url } = useScreen();
  const ref = useRef<HTMLDivElement>(null);
  const isTurning = useRef(false);
  // A page that is turned to opens at its top. One that Back or a search leads to stays where it is.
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
        <Note>{notes.join(" · ")}</Note>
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
