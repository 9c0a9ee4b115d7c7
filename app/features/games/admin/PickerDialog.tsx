import { Link } from "react-router";
import { formatNumber } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { Badge } from "~/ui/Badge";
import { Dialog } from "~/ui/Dialog";
import { Options } from "~/ui/Field";
import { FilterForm, SearchInput } from "~/ui/FilterForm";
import { PANEL_LABELS, useDashboardUrl } from "~/ui/panel/panel";
import { PagedFooter } from "~/ui/panel/TableParts";
import { EmptyMessage } from "~/ui/Table";
import { Cover } from "../Cover";
import { PICKER_TITLE, type PickerFilter } from "./game-form";
import type { pickerPage } from "./picker.server";
import styles from "./PickerDialog.module.css";

const FILTER_LABELS: Record<PickerFilter, string> = {
  all: "Tüm Oyunlar",
  added: "Eklenen Oyunlar",
  notAdded: "Eklenmeyen Oyunlar",
};

interface PickerProps extends Awaited<ReturnType<typeof pickerPage>> {
  search: string;
  filter: PickerFilter;
  /** The dialog that asked, the draft of what was typed there, and when that was kept. */
  caller: string;
  draft?: string;
  at?: string;
}

export function PickerDialog({ entries, total, search, filter, caller, draft, at, ...paging }: PickerProps) {
  const url = useDashboardUrl();
  return (
    <Dialog title={PICKER_TITLE} closeTo={url(caller, { draft })}>
      <FilterForm to={url("games/pick", { draft })} submitLabel={PANEL_LABELS.search}>
        <SearchInput name="search" label="Katalogda ara" placeholder={MESSAGES.searchGames} term={search} />
        <select
          name="filter"
          aria-label={PANEL_LABELS.filter}
          defaultValue={filter}
          className={styles.filter}
        >
          <Options labels={FILTER_LABELS} />
        </select>
      </FilterForm>
      <div className={styles.results}>
        {total === 0 ? (
          <EmptyMessage>Arama kriterlerine uygun oyun bulunamadı.</EmptyMessage>
        ) : (
          <ul className={styles.grid}>
            {entries.map(({ name, symbol, imageUrl, isAdded }) => (
              <li key={symbol}>
                <Link
                  to={url(caller, { draft, pick: symbol, at })}
                  className={isAdded ? styles.added : undefined}
                  preventScrollReset
                  replace
                >
                  <div aria-hidden>
                    <Cover title={name} covers={[imageUrl]} />
                  </div>
                  <p>{name}</p>
                  {isAdded && <Badge tone="good">Eklendi</Badge>}
                </Link>
              </li>
            ))}
          </ul>
        )}
      </div>
      <PagedFooter
        label="Katalog sayfaları"
        notes={[`Toplam ${formatNumber(total)} oyun`, `${entries.length} tanesi gösteriliyor`]}
        {...paging}
        urlOf={(page) => url("games/pick", { draft, search, filter, page })}
      />
    </Dialog>
  );
}
