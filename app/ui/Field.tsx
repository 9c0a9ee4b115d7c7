import { useId, useLayoutEffect, useRef, useState, type ComponentProps, type ReactNode } from "react";
import { Alert } from "./Alert";
import styles from "./Field.module.css";
import { useHydrated } from "./use-browser-value";

interface ControlProps {
  id: string;
  "aria-invalid"?: true;
  "aria-describedby"?: string;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  /** For a value that is allowed, but is probably a mistake. */
  warning?: string;
  /** A button or link that stands beside the control. */
  action?: ReactNode;
}

type LabelledControl = FieldProps & { children: (control: ControlProps) => ReactNode };
export type InputFieldProps = FieldProps & ComponentProps<"input">;
type TextAreaFieldProps = FieldProps & ComponentProps<"textarea">;

/** A label, a control, and its hint and error. `children` gets the attributes that tie them together. */
export function Field({ label, hint, error, warning, action, children }: LabelledControl) {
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
      <Alert tone="warning">{warning}</Alert>
      {hint && (
        <p id={`${id}hint`} className={styles.hint}>
          {hint}
        </p>
      )}
    </div>
  );
}

export function InputField({ label, hint, error, warning, action, ...input }: InputFieldProps) {
  return (
    <Field label={label} hint={hint} error={error} warning={warning} action={action}>
      {(control) => <input {...control} {...input} />}
    </Field>
  );
}

/** Offers its suggestions as one types, and takes any other text too. */
export function SuggestingField({ suggestions, ...field }: InputFieldProps & { suggestions: string[] }) {
  const id = useId();
  const list = (
    <datalist id={id}>
      {suggestions.map((text) => (
        <option key={text} value={text} />
      ))}
    </datalist>
  );
  return <InputField {...field} list={id} action={list} />;
}

export function TextAreaField({ label, hint, error, warning, ...area }: TextAreaFieldProps) {
  return (
    <Field label={label} hint={hint} error={error} warning={warning}>
      {(control) => <TextArea rows={4} {...control} {...area} />}
    </Field>
  );
}

export function SelectField({ label, hint, error, ...select }: FieldProps & ComponentProps<"select">) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => <select {...control} {...select} />}
    </Field>
  );
}

/** Fields below one another, or with `columns` side by side where there is room. */
export function Fields({ columns, children }: { columns?: boolean; children: ReactNode }) {
  return <div className={columns ? styles.columns : styles.stack}>{children}</div>;
}

interface FieldGroupProps {
  title: string;
  /** Describes its values while it is closed. */
  summary?: string;
  /** Opens the group after each submission, to show an error inside. Only the operator closes it again. */
  isOpen?: boolean;
  children: ReactNode;
}

/** Fields that are rarely needed, folded away. They are sent all the same. */
export function FieldGroup({ title, summary, isOpen = false, children }: FieldGroupProps) {
  const [wasOpen] = useState(isOpen);
  return (
    <details
      className={styles.group}
      open={wasOpen}
      data-unfolds={isOpen || undefined}
      suppressHydrationWarning
    >
      <summary>
        {title} <small>{summary}</small>
      </summary>
      <Fields>{children}</Fields>
    </details>
  );
}

/** A select's options: each value with its label. */
export function Options({ labels }: { labels: Record<string, string> }) {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

function textIn(id: string) {
  if (typeof document === "undefined") return undefined;
  const element = document.getElementById(id);
  return element instanceof HTMLTextAreaElement ? element.value : undefined;
}

/** Hydration resets a plain textarea to its default value. This one keeps what was typed before that. */
export function TextArea(props: ComponentProps<"textarea"> & { id: string }) {
  const ref = useRef<HTMLTextAreaElement>(null);
  const isHydrated = useHydrated();
  const [typedEarly] = useState(() => (isHydrated ? undefined : textIn(props.id)));
  useLayoutEffect(() => {
    if (ref.current && typedEarly !== undefined) ref.current.value = typedEarly;
  }, [typedEarly]);
  return <textarea ref={ref} {...props} />;
}
