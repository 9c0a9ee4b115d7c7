import type { ReactNode } from "react";
import { ADMIN_ICONS } from "../admin-icons";
import { ButtonLink } from "../Button";
import { Note } from "../Card";
import { Pagination } from "../Pagination";
import { Table, type TableProps } from "../Table";
import { PANEL_LABELS } from "./panel";
import styles from "./TableParts.module.css";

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
  page: number;
  pageCount: number;
  urlOf: (page: number) => string;
}

export function PagedFooter({ notes, ...paging }: PagedFooterProps) {
  const { page, pageCount } = paging;
  return (
    <div className={styles.footer}>
      <div aria-live="polite">
        <strong>{page > pageCount ? `Toplam ${pageCount} sayfa` : `Sayfa ${page} / ${pageCount}`}</strong>
        <Note>{notes.join(" · ")}</Note>
      </div>
      <Pagination {...paging} />
    </div>
  );
}
