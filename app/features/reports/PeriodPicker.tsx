import { Form, Link, useLocation } from "react-router";
import type { FieldErrors } from "~/lib/http/errors";
import { changeSearch } from "~/lib/http/search-params";
import { formatRange, shortcutsOf, type Range } from "~/lib/input/range";
import { Button } from "~/ui/Button";
import { RangeFields } from "~/ui/RangeFields";
import styles from "./PeriodPicker.module.css";

interface PeriodPickerProps {
  range: Range;
  today: string;
  errors?: FieldErrors;
}

/** Shows the period, and unfolds to change it. Whatever else the address has chosen stays. */
export function PeriodPicker({ range, today, errors }: PeriodPickerProps) {
  const { key, search } = useLocation();
  const others = changeSearch(search, { range: "", from: "", to: "", page: "" });
  const shortcuts = shortcutsOf(today);
  const fitting = shortcuts.filter(({ from, to }) => from === range.from && to === range.to);
  // On some days two shortcuts give the same period.
  const chosen = fitting.find(({ name }) => name === new URLSearchParams(search).get("range")) ?? fitting[0];
  const isWrong = Boolean(errors?.from ?? errors?.to);
  return (
    // A new key for each report folds it again.
    <details key={key} className={styles.picker} open={isWrong}>
      <summary>
        <strong>{chosen?.label ?? "Dönem"}</strong> <span>{isWrong ? "" : formatRange(range)}</span>
      </summary>
      <nav aria-label="Hazır dönemler" className={styles.shortcuts}>
        {shortcuts.map(({ name, label }) => (
          <Link
            key={name}
            to={changeSearch(others, { range: name })}
            aria-current={name === chosen?.name || undefined}
            preventScrollReset
          >
            {label}
          </Link>
        ))}
      </nav>
      {/* The browser's own complaint about a date would be in its language, not in Turkish. */}
      <Form className={styles.form} noValidate preventScrollReset>
        {[...new URLSearchParams(others)].map(([name, value], index) => (
          <input key={index} type="hidden" name={name} value={value} />
        ))}
        <RangeFields range={range} errors={errors} />
        <Button tone="primary">Göster</Button>
      </Form>
    </details>
  );
}
