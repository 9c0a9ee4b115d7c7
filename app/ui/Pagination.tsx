import { Link } from "react-router";
import { PAGINATION_WINDOW } from "~/lib/constants";
import { ADMIN_ICONS } from "./admin-icons";
import { Icon, ICONS } from "./Icon";
import styles from "./Pagination.module.css";

/** The first page, the pages around this one and the last, with "gap" wherever some are left out. */
export function pageWindow(page: number, pageCount: number) {
  const centred = page - Math.floor(PAGINATION_WINDOW / 2);
  const start = Math.max(1, Math.min(centred, pageCount - PAGINATION_WINDOW + 1));
  const around = Array.from({ length: Math.min(PAGINATION_WINDOW, pageCount) }, (_, index) => start + index);
  const numbers = [...new Set([1, ...around, pageCount])];
  return numbers.flatMap((number, index) =>
    number - (numbers[index - 1] ?? 0) > 1 ? (["gap", number] as const) : [number],
  );
}

interface PaginationProps {
  label: string;
  page: number;
  pageCount: number;
  urlOf: (page: number) => string;
  onTurn: () => void;
}

export function Pagination({ label, page, pageCount, urlOf, onTurn }: PaginationProps) {
  if (page === 1 && pageCount === 1) return null;

  const linkTo = (to: number) => ({ to: urlOf(to), onClick: onTurn, preventScrollReset: true });
  const step = (to: number, name: string, icon: string) =>
    to < 1 || to > pageCount ? (
      <span className={styles.unavailable}>
        <Icon path={icon} size={16} />
      </span>
    ) : (
      <Link {...linkTo(to)} aria-label={name}>
        <Icon path={icon} size={16} />
      </Link>
    );

  return (
    <nav aria-label={label} className={styles.pagination}>
      {step(Math.min(page - 1, pageCount), "Önceki sayfa", ICONS.back)}
      {pageWindow(page, pageCount).map((item, index) =>
        item === "gap" ? (
          <span key={`gap${index}`} className={styles.gap}>
            …
          </span>
        ) : (
          <Link key={item} {...linkTo(item)} aria-current={item === page && "page"}>
            {item}
          </Link>
        ),
      )}
      {step(page + 1, "Sonraki sayfa", ADMIN_ICONS.next)}
    </nav>
  );
}
