import { Link } from "react-router";
import { formatNumber } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { Badge } from "~/ui/Badge";
import { Dialog } from "~/ui/panel/Dialog";
import { Options } from "~/ui/Field";
import { FilterForm, SearchInput } from "~/ui/FilterForm";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { PagedFooter } from "~/ui/panel/ListParts";
import { EmptyMessage } from "~/ui/Table";
import { Cover } from "../Cover";
import { gameDialog, PICKER_TITLE, type PickerFilter } from "./game-form";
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
  /** The game whose form asked, unless it is new, and the draft of that form. */
  game?: string;
  draft?: string;
  at: number;
}

export function PickerDialog({ items, total, search, filter, game, draft, at, ...paging }: PickerProps) {
  const { dialogUrl } = useScreen();
  return (
    <Dialog title={PICKER_TITLE} closeTo={dialogUrl(gameDialog(game), { draft })}>
      <FilterForm to={dialogUrl("pick", { draft, game })} submitLabel={PANEL_LABELS.search}>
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
            {items.map(({ name, symbol, imageUrl, isAdded }) => (
              <li key={symbol}>
                <Link
                  to={dialogUrl(gameDialog(game), { draft, pick: symbol, at })}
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
        notes={[`Toplam ${formatNumber(total)} oyun`, `${items.length} tanesi gösteriliyor`]}
        paged={paging}
        urlOf={(page) => dialogUrl("pick", { draft, game, search, filter, page })}
      />
    </Dialog>
  );
}
