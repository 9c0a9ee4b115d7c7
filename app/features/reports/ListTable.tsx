import type { ReactNode } from "react";
import { formatNumber } from "~/lib/input/format";
import { Note } from "~/ui/Card";
import { FigureTable } from "~/ui/FigureTable";
import { Change } from "./Change";
import { LISTS, type Row, type ShownList } from "./lists";
import styles from "./ListTable.module.css";

interface ListTableProps {
  list: ShownList;
  /** Draws a row's name, if it is more than text. */
  nameOf?(row: Row): ReactNode;
  /** Gives the two figures under each change. */
  showsCompared?: boolean;
}

/** Any of a report's lists. A row's change follows its first figure, which is the one that is compared. */
export function ListTable({
  list: { name, headings, rows, rest, compared, note },
  nameOf,
  showsCompared,
}: ListTableProps) {
  const changeOf = ({ compared }: Row) =>
    compared && (
      <>
        {compared.speaksForRow && <Change now={compared.now} before={compared.before} />}
        {showsCompared && (
          <small
            className={styles.figures}
          >{`${formatNumber(compared.before)} → ${formatNumber(compared.now)}`}</small>
        )}
      </>
    );
  const withChange = <Cell,>(cells: Cell[], at: number, change: Cell) =>
    compared ? [...cells.slice(0, at), change, ...cells.slice(at)] : cells;
  const isOfDays = name === "days" || name === "reach";
  const tableRow = (row: Row, label: ReactNode) => ({
    ...row,
    name: isOfDays ? <span className={styles.day}>{label}</span> : label,
    figures: withChange<ReactNode>(row.figures, 1, changeOf(row)),
  });
  const named = rows.map((row) => tableRow(row, nameOf?.(row) ?? row.label));
  return (
    <>
      <FigureTable
        label={LISTS[name].title}
        headings={withChange(headings, 2, "Fark")}
        rows={rest ? [...named, tableRow(rest, rest.label)] : named}
      />
      {note && <Note>{note}</Note>}
    </>
  );
}
