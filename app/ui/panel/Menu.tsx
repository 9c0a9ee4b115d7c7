import { useEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from "react";
import { useLocation } from "react-router";
import { ADMIN_ICONS } from "../admin-icons";
import { Icon } from "../Icon";
import styles from "./Menu.module.css";

interface MenuProps {
  label: string;
  /** In the phone's bottom bar it shows its label, and opens upwards. */
  isInBar?: boolean;
  /** The screen that is shown is one of its entries. */
  isCurrent?: boolean;
  /** Links and buttons. */
  children: ReactNode;
}

/** Rare actions behind one button. It is a `details`, because iOS 16 has no popover. */
export function Menu({ label, isInBar, isCurrent, children }: MenuProps) {
  const ref = useRef<HTMLDetailsElement>(null);
  const { pathname } = useLocation();
  // Back leads to another screen without a tap.
  useEffect(() => {
    const menu = ref.current;
    return () => menu?.removeAttribute("open");
  }, [pathname]);

  /** The button takes the focus, so that a dialog has somewhere to give it back to. */
  function close() {
    ref.current?.removeAttribute("open");
    ref.current?.querySelector("summary")?.focus({ preventScroll: true });
  }
  function closeAfterChoice({ target }: MouseEvent) {
    if (target instanceof Element && target.closest("a, button")) close();
  }
  function closeOnEscape({ key }: KeyboardEvent) {
    if (key === "Escape") close();
  }

  return (
    <details
      ref={ref}
      className={`${styles.menu} ${isInBar ? styles.upwards : styles.downwards}`}
      onClick={closeAfterChoice}
      onKeyDown={closeOnEscape}
      suppressHydrationWarning
    >
      <summary title={label} aria-current={isCurrent || undefined}>
        <Icon path={isInBar ? ADMIN_ICONS.menu : ADMIN_ICONS.more} />
        <span className={isInBar ? undefined : "visually-hidden"}>{label}</span>
      </summary>
      <div className={styles.entries}>{children}</div>
    </details>
  );
}
