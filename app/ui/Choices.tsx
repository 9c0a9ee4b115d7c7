import type { ComponentProps, ReactNode } from "react";
import styles from "./Choices.module.css";

/** Related fields under a line and a heading. */
export function Group({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset className={styles.group}>
      <legend>{legend}</legend>
      {children}
    </fieldset>
  );
}

type ChoiceProps = { label: string; note?: string } & ComponentProps<"input">;

/** A radio button or a checkbox, with its label beside it. */
export function Choice({ label, note, ...input }: ChoiceProps) {
  return (
    <label className={styles.choice}>
      <input {...input} />
      <span>
        {label} {note && <small>{note}</small>}
      </span>
    </label>
  );
}

interface ChoicesProps<Value extends string> {
  legend: string;
  name: string;
  chosen?: string;
  labels: Record<Value, string>;
  notes: Record<Value, string>;
}

/** A group of radio buttons, each with an explanation. */
export function Choices<Value extends string>({ legend, name, chosen, labels, notes }: ChoicesProps<Value>) {
  return (
    <Group legend={legend}>
      {(Object.keys(labels) as Value[]).map((value) => (
        <Choice
          key={value}
          type="radio"
          name={name}
          value={value}
          defaultChecked={value === chosen}
          label={labels[value]}
          note={notes[value]}
        />
      ))}
    </Group>
  );
}
