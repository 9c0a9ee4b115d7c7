import type { ComponentProps } from "react";
import styles from "./Switch.module.css";

type SwitchFieldProps = { label: string; effect?: string } & ComponentProps<"input">;

/** A switch inside a form that is saved later. `effect` says what it does when it is on. */
export function SwitchField({ label, effect, ...input }: SwitchFieldProps) {
  return (
    <label className={styles.field}>
      <input type="checkbox" role="switch" className={styles.switch} {...input} />
      {effect ? `${label}: ${effect}` : label}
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
