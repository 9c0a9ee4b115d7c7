import { Form, Link, useLocation } from "react-router";
import type { FieldErrors } from "~/lib/errors";
import { changeSearch } from "~/lib/search-params";
import { Button } from "~/ui/Button";
import { InputField, SelectField } from "~/ui/Field";
import { RANGE_LABELS, shortcutsOf } from "./range";
import { nameOf, REPORT_LABELS, type ReportFilter, type Subject } from "./report";
import styles from "./ReportFilters.module.css";

interface ReportFiltersProps {
  filter: ReportFilter;
  today: string;
  errors?: FieldErrors;
  /** The ads to choose from. An advertiser has no choice. */
  ads?: Subject[];
}

export function ReportFilters({ filter, today, errors, ads }: ReportFiltersProps) {
  // New controls for each report, so that none keeps a value that was typed but never sent.
  const { key } = useLocation();
  const shortcuts = shortcutsOf(today);
  const chosen = shortcuts.find(({ from, to }) => from === filter.from && to === filter.to);
  return (
    <div className={styles.filters}>
      <nav aria-label="Hazır tarih aralıkları" className={styles.shortcuts}>
        {shortcuts.map(({ name, label }) => (
          <Link
            key={label}
            to={changeSearch("", { range: name, ad: filter.ad })}
            aria-current={label === chosen?.label || undefined}
            preventScrollReset
          >
            {label}
          </Link>
        ))}
      </nav>
      {/* The browser's own complaint about a date would be in its language, not in Turkish. */}
      <Form className={styles.form} noValidate preventScrollReset>
        {(["from", "to"] as const).map((end) => (
          <InputField
            key={end + key}
            type="date"
            name={end}
            label={RANGE_LABELS[end]}
            defaultValue={filter[end]}
            error={errors?.[end]}
          />
        ))}
        {ads && (
          <SelectField
            key={key}
            name="ad"
            label={REPORT_LABELS.ad}
            defaultValue={filter.ad}
            error={errors?.ad}
          >
            <option value="">Tüm site</option>
            {ads.map((ad) => (
              <option key={ad.id} value={ad.id}>
                {nameOf(ad)}
              </option>
            ))}
          </SelectField>
        )}
        <Button tone="primary">Göster</Button>
      </Form>
    </div>
  );
}
