import { Link } from "react-router";
import { ADMIN_ICONS } from "./admin-icons";
import { Icon } from "./Icon";
import styles from "./SortHeader.module.css";

export const ORDERS = ["asc", "desc"] as const;
export type Order = (typeof ORDERS)[number];

const DIRECTIONS = { asc: "ascending", desc: "descending" } as const;

export const sortNote = (label: string, order?: Order, usualOrder = "en yeni önce") =>
  `Sıralama: ${order ? `${label} (${order === "asc" ? "artan" : "azalan"})` : usualOrder}`;

interface SortHeaderProps {
  label: string;
  order?: Order;
  urlOf: (order?: Order) => string;
}

/** Cycles through ascending, descending and unsorted. */
export function SortHeader({ label, order, urlOf }: SortHeaderProps) {
  const next = order === "desc" ? undefined : order ? "desc" : "asc";
  return (
    <th scope="col" aria-sort={order && DIRECTIONS[order]} className={styles.header} data-number>
      <Link to={urlOf(next)} preventScrollReset>
        {label}
        <Icon path={ADMIN_ICONS[order ? DIRECTIONS[order] : "unsorted"]} size={15} />
      </Link>
    </th>
  );
}
