import { useContext, useEffect, useId, useRef, type ReactNode } from "react";
import { useActionData, useNavigate } from "react-router";
import { Alert } from "../Alert";
import { ButtonLink } from "../Button";
import styles from "./Dialog.module.css";
import { ICONS } from "../Icon";
import { PANEL_LABELS, PanelContext, useScreen } from "./panel";

interface DialogProps {
  title: string;
  /** Where the close button and Escape lead, if not to its screen. */
  closeTo?: string;
  size?: "small" | "medium" | "large";
  children: ReactNode;
}

/** A route shown over its parent. It arrives open, and becomes a real modal where scripts run. */
export function Dialog({ title, closeTo: givenCloseTo, size = "medium", children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const navigate = useNavigate();
  const screen = useScreen();
  const closeTo = givenCloseTo ?? screen.url();
  const { notice } = useContext(PanelContext);
  const hasActionResult = useActionData() !== undefined;

  useEffect(() => {
    const dialog = ref.current;
    if (!dialog || dialog.matches(":modal")) return;
    const typingIn = dialog.contains(document.activeElement) ? document.activeElement : null;
    const { scrollTop } = dialog;
    // Removing the attribute fires no close event, as close() would.
    dialog.removeAttribute("open");
    dialog.showModal();
    dialog.scrollTop = scrollTop;
    const first = typingIn ?? dialog.querySelector("input:not([type=hidden]), select, textarea");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }, []);

  return (
    <div className={styles.veil}>
      <dialog
        ref={ref}
        open
        aria-labelledby={titleId}
        className={`${styles.dialog} ${styles[size]}`}
        onClose={() => void navigate(closeTo, { preventScrollReset: true })}
      >
        <header>
          <h2 id={titleId}>{title}</h2>
          <ButtonLink to={closeTo} tone="quiet" icon={ICONS.close} aria-label="Pencereyi kapat" />
        </header>
        <div className={styles.body}>
          {/* A toast would lie under the dialog. */}
          <Alert tone={notice?.tone ?? "success"}>{!hasActionResult && notice?.text}</Alert>
          {children}
        </div>
      </dialog>
    </div>
  );
}

/** The buttons at the bottom, which stay in view while the dialog scrolls. */
export function DialogFooter({ children }: { children: ReactNode }) {
  return <div className={styles.footer}>{children}</div>;
}

export function CancelLink({
  onClick,
  label = PANEL_LABELS.cancel,
}: {
  onClick?: () => void;
  label?: string;
}) {
  return (
    <ButtonLink to={useScreen().url()} onClick={onClick}>
      {label}
    </ButtonLink>
  );
}

export function CloseLink() {
  return (
    <ButtonLink to={useScreen().url()} tone="primary">
      {PANEL_LABELS.close}
    </ButtonLink>
  );
}
