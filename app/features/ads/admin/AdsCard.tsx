import { formatNumber } from "~/lib/input/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { FilterForm } from "~/ui/FilterForm";
import { PagedFooter } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { sortNote } from "~/ui/SortHeader";
import { EmptyMessage } from "~/ui/Table";
import { AD_TYPE_LABELS } from "../ad";
import { AD_ALERTS, AD_LABELS } from "../labels";
import { ADS_LIST, ADS_TITLE, AdsTable } from "./AdsTable";
import type { AdFilter, AdsPage, AdsTableQuery } from "./table.server";

const FILTER_LABELS: Record<AdFilter, string> = {
  all: "Tüm",
  square: AD_TYPE_LABELS.square,
  horizontal: AD_TYPE_LABELS.horizontal,
  splash: AD_LABELS.isSplash,
  active: "Aktif Reklamlar",
};

function emptyMessage({ total, unfiltered }: AdsPage) {
  if (unfiltered === 0) return "Henüz reklam eklenmemiş";
  return total === 0 ? "Seçilen filtreye uygun reklam bulunamadı" : "Bu sayfada gösterilecek reklam yok";
}

const totalsOf = ({ total, unfiltered }: AdsPage) =>
  `Toplam ${formatNumber(unfiltered)} reklam${total < unfiltered ? `, filtreye uyan ${formatNumber(total)}` : ""}`;

/** Without `table`, the ads could not be read. */
export function AdsCard({ query: { filter, sort }, table }: { query: AdsTableQuery; table?: AdsPage }) {
  const { url, dialogUrl } = useScreen(ADS_LIST);
  const addButton = (
    <ButtonLink to={dialogUrl("new")} tone="primary" icon={ADMIN_ICONS.plus}>
      Reklam Ekle
    </ButtonLink>
  );

  return (
    <Card anchor={ADS_LIST} title={ADS_TITLE} actions={addButton}>
      <FilterForm to={url({ adFilter: "", adPage: "" })} submitLabel="Filtrele">
        <select name="adFilter" aria-label={PANEL_LABELS.filter} defaultValue={filter}>
          <Options labels={FILTER_LABELS} />
        </select>
      </FilterForm>
      {!table && <Alert>Hata: {AD_ALERTS.listFailed}</Alert>}
      {table?.items.length === 0 && <EmptyMessage>{emptyMessage(table)}</EmptyMessage>}
      {table && table.items.length > 0 && <AdsTable ads={table.items} sort={sort} />}
      {table && table.total > 0 && (
        <PagedFooter
          label="Reklam sayfaları"
          notes={[totalsOf(table), sortNote(sort ? AD_LABELS[sort.by] : "", sort?.order)]}
          paged={table}
          urlOf={(adPage) => url({ adPage })}
        />
      )}
    </Card>
  );
}
