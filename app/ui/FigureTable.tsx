import type { ReactNode } from "react";
import styles from "./FigureTable.module.css";
import { Table } from "./Table";

interface FigureRow {
  key: string;
  name: ReactNode;
  figures: ReactNode[];
  /** The length of the bar behind the name, in the same unit for every row. */
  size?: number;
}

interface FigureTableProps {
  label: string;
  /** The names' heading, and then the figures'. */
  headings: string[];
  rows: FigureRow[];
}

export function FigureTable({ label, headings, rows }: FigureTableProps) {
  const largest = Math.max(1, ...rows.map(({ size = 0 }) => size));
  return (
    <Table label={label} className={styles.table}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, name, figures, size }) => (
          <tr key={key}>
            <th
              scope="row"
              style={size ? { backgroundSize: `${((100 * size) / largest).toFixed(1)}% 76%` } : undefined}
            >
              {name}
            </th>
            {figures.map((figure, column) => (
              <td key={column}>{figure}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
