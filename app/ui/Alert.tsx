import type { ReactNode } from "react";
import { ADMIN_ICONS } from "./admin-icons";
import styles from "./Alert.module.css";
import { Icon, ICONS } from "./Icon";

/** Renders nothing without children. */
export function Alert({
  tone = "error",
  children,
}: {
  tone?: "error" | "warning" | "success";
  children?: ReactNode;
}) {
  if (!children) return null;
  return (
    <div className={`${styles.alert} ${styles[tone]}`} role={tone === "error" ? "alert" : "status"}>
      <Icon path={tone === "success" ? ADMIN_ICONS.check : ICONS.warning} size={18} />
      <div>{children}</div>
    </div>
  );
}
