import type { ComponentProps, ReactNode } from "react";
import { Link, type LinkProps } from "react-router";
import styles from "./Button.module.css";
import { Icon } from "./Icon";
import { Spinner } from "./Spinner";

interface Look {
  tone?: "plain" | "primary" | "danger" | "quiet";
  icon?: string;
  children?: ReactNode;
}

type ButtonProps = Look & ComponentProps<"button"> & { busy?: boolean };

const classOf = ({ tone = "plain", children }: Look) =>
  `${styles.button} ${styles[tone]} ${children ? "" : styles.iconOnly}`;

/** `busy` shows a spinner and disables it. Without children it needs an `aria-label`. */
export function Button({ tone, icon, busy, children, ...props }: ButtonProps) {
  return (
    <button
      className={classOf({ tone, children })}
      title={props["aria-label"]}
      {...props}
      disabled={busy || props.disabled}
    >
      {busy ? <Spinner /> : icon && <Icon path={icon} size={17} />}
      {/* A browser's translator swaps bare text for elements, and React then can't put a spinner before it. */}
      {children && <span>{children}</span>}
    </button>
  );
}

/** Keeps the page's scroll position, since most of these open or close a dialog. */
export function ButtonLink({ tone, icon, children, ...props }: Look & LinkProps) {
  return (
    <Link className={classOf({ tone, children })} title={props["aria-label"]} preventScrollReset {...props}>
      {icon && <Icon path={icon} size={17} />}
      {children && <span>{children}</span>}
    </Link>
  );
}

export function ButtonRow({ children }: { children: ReactNode }) {
  return <div className={styles.row}>{children}</div>;
}
