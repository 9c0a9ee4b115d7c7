import { useEffect, useRef, type PropsWithChildren } from "react";
import { useActionData } from "react-router";
import { ADMIN_ICONS } from "./admin-icons";
import styles from "./Alert.module.css";
import { Icon, ICONS } from "./Icon";

type Tone = "error" | "warning" | "success";

/** Renders nothing without children. */
export function Alert({ tone = "error", children }: PropsWithChildren<{ tone?: Tone }>) {
  if (!children) return null;
  return (
    <div className={`${styles.alert} ${styles[tone]}`} role={tone === "error" ? "alert" : "status"}>
      <Icon path={tone === "success" ? ADMIN_ICONS.check : ICONS.warning} size={18} />
      <div>{children}</div>
    </div>
  );
}

/** A long form's error. It takes the focus, since the button that was pressed may be a screen away. */
export function FormError({ error }: { error?: string }) {
  const ref = useRef<HTMLDivElement>(null);
  const outcome = useActionData();
  useEffect(() => ref.current?.focus(), [outcome]);
  if (!error) return null;
  return (
    <div ref={ref} tabIndex={-1} autoFocus>
      <Alert>{error}</Alert>
    </div>
  );
}
