import { useId, type ComponentProps, type ReactNode } from "react";
import styles from "./Field.module.css";

interface ControlProps {
  id: string;
  "aria-invalid"?: true;
  "aria-describedby"?: string;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  /** A button or link that stands beside the control. */
  action?: ReactNode;
}

/** A label, a control, and its hint and error. `children` gets the attributes that tie them together. */
export function Field({
  label,
  hint,
  error,
  action,
  children,
}: FieldProps & { children: (control: ControlProps) => ReactNode }) {
  const id = useId();
  const notes = [error && `${id}error`, hint && `${id}hint`].filter(Boolean).join(" ");
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <div className={styles.control}>
        {children({ id, "aria-invalid": error ? true : undefined, "aria-describedby": notes || undefined })}
        {action}
      </div>
      {error && (
        <p id={`${id}error`} className={styles.error}>
          {error}
        </p>
      )}
      {hint && (
        <p id={`${id}hint`} className={styles.hint}>
          {hint}
        </p>
      )}
    </div>
  );
}

export function InputField({ label, hint, error, action, ...input }: FieldProps & ComponentProps<"input">) {
  return <Field {...{ label, hint, error, action }}>{(control) => <input {...control} {...input} />}</Field>;
}

/** Fields below one another, or with `columns` side by side where there is room. */
export function Fields({ columns, children }: { columns?: boolean; children: ReactNode }) {
  return <div className={columns ? styles.columns : styles.stack}>{children}</div>;
}
