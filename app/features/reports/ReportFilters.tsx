import { Form, Link, useLocation } from "react-router";
import type { FieldErrors } from "~/lib/http/errors";
import { shortcutsOf } from "~/lib/input/range";
import { changeSearch } from "~/lib/http/search-params";
import { Button } from "~/ui/Button";
import { SelectField } from "~/ui/Field";
import { RangeFields } from "~/ui/RangeFields";
import { nameOf, REPORT_LABELS, type ReportFilter, type Subject } from "./report";
import styles from "./ReportFilters.module.css";

interface ReportFiltersProps {
  filter: ReportFilter;
  today: string;
  errors?: FieldErrors;
  /** The ads to choose from. An advertiser has no choice. */
  ads?: Subject[];
  campaigns?: Subject[];
}

export function ReportFilters({ filter, today, errors, ads, campaigns = [] }: ReportFiltersProps) {
  // A new key for each report resets the controls, so that none keeps a value that was chosen but never sent.
  const { key } = useLocation();
  const shortcuts = shortcutsOf(today);
  const chosen = shortcuts.find(({ from, to }) => from === filter.from && to === filter.to);
  const choice = (name: "ad" | "campaign", subjects: Subject[], all: string) => (
    <SelectField
      key={name + key}
      name={name}
      label={REPORT_LABELS[name]}
      defaultValue={filter[name]}
      error={errors?.[name]}
    >
      <option value="">{all}</option>
      {subjects.map((subject) => (
        <option key={subject.id} value={subject.id}>
          {nameOf(subject)}
        </option>
      ))}
    </SelectField>
  );
  return (
    <div className={styles.filters}>
      <nav aria-label="Hazır tarih aralıkları" className={styles.shortcuts}>
        {shortcuts.map(({ name, label }) => (
          <Link
            key={label}
            to={changeSearch("", { range: name, ad: filter.ad, campaign: filter.campaign })}
            aria-current={label === chosen?.label || undefined}
            preventScrollReset
          >
            {label}
          </Link>
        ))}
      </nav>
      {/* The browser's own complaint about a date would be in its language, not in Turkish. */}
      <Form className={styles.form} noValidate preventScrollReset>
        <RangeFields range={filter} errors={errors} />
        {campaigns.length > 0 && choice("campaign", campaigns, "Tümü")}
        {ads && choice("ad", ads, "Tüm site")}
        <Button tone="primary">Göster</Button>
      </Form>
    </div>
  );
}
