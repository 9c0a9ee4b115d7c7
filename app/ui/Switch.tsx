import type { ComponentProps } from "react";
import styles from "./Switch.module.css";

/** A switch inside a form that is saved later. */
export function SwitchField({ label, ...input }: { label: string } & ComponentProps<"input">) {
  return (
    <label className={styles.field}>
      <input type="checkbox" role="switch" className={styles.switch} {...input} />
      {label}
    </label>
  );
}

/** A switch that submits its form. It sends the state wanted, so sending it twice does no harm. */
export function SwitchButton({ checked, ...button }: { checked: boolean } & ComponentProps<"button">) {
  return (
    <button
      role="switch"
      aria-checked={checked}
      value={String(!checked)}
      className={styles.switch}
      {...button}
    />
  );
}
