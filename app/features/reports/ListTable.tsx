import type { ReactNode } from "react";
import { Note } from "~/ui/Card";
import { FigureTable } from "~/ui/FigureTable";
import { Change } from "./Change";
import { LISTS, type Row, type ShownList } from "./lists";

interface ListTableProps {
  list: ShownList;
  /** Draws a row's name, if it is more than text. */
  nameOf?(row: Row): ReactNode;
}

/** Any of a report's lists. A row's change stands under its first figure, which is the one that is compared. */
export function ListTable({ list: { name, headings, rows, rest, note }, nameOf }: ListTableProps) {
  function tableRow(row: Row, label: ReactNode) {
    const [first, ...others] = row.figures;
    const change = row.compared && <Change {...row.compared} />;
    return {
      ...row,
      name: label,
      figures: [
        <>
          <span>{first}</span> {change}
        </>,
        ...others,
      ],
    };
  }
  const named = rows.map((row) => tableRow(row, nameOf?.(row) ?? row.label));
  return (
    <>
      <FigureTable
        label={LISTS[name].title}
        headings={headings}
        rows={rest ? [...named, tableRow(rest, rest.label)] : named}
      />
      {note && <Note>{note}</Note>}
    </>
  );
}
