import { formatNumber } from "~/lib/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { FilterForm } from "~/ui/FilterForm";
import { PANEL_LABELS } from "~/ui/panel/labels";
import { ANCHORS, useDashboardUrl, useTableUrl } from "~/ui/panel/paths";
import { PagedFooter } from "~/ui/panel/TableParts";
import { sortNote } from "~/ui/SortHeader";
import { EmptyMessage } from "~/ui/Table";
import { AD_ALERTS, AD_LABELS, AD_TYPE_LABELS } from "../labels";
import { adDialog } from "./ad-form";
import { ADS_TITLE, AdsTable } from "./AdsTable";
import { AD_FILTERS, type AdFilter, type AdsTableQuery } from "./table";
import type { AdsPage } from "./table.server";

const FILTER_LABELS: Record<AdFilter, string> = {
  all: "Tüm",
  ...AD_TYPE_LABELS,
  splash: AD_LABELS.isSplash,
  active: "Aktif Reklamlar",
};

function emptyMessage({ total, matching }: AdsPage) {
  if (total === 0) return "Henüz reklam eklenmemiş";
  return matching === 0 ? "Seçilen filtreye uygun reklam bulunamadı" : "Bu sayfada gösterilecek reklam yok";
}

const totalsOf = ({ total, matching }: AdsPage) =>
  `Toplam ${formatNumber(total)} reklam${matching < total ? `, filtreye uyan ${formatNumber(matching)}` : ""}`;

/** Without `table`, the ads could not be read. */
export function AdsCard({ query: { filter, sort }, table }: { query: AdsTableQuery; table?: AdsPage }) {
  const dialogUrl = useDashboardUrl();
  const tableUrl = useTableUrl("ads");
  const addButton = (
    <ButtonLink to={dialogUrl(adDialog("new"))} tone="primary" icon={ADMIN_ICONS.plus}>
      Reklam Ekle
    </ButtonLink>
  );

  return (
    <div id={ANCHORS.ads}>
      <Card title={ADS_TITLE} actions={addButton}>
        <FilterForm to={tableUrl({ adFilter: "", adPage: "" })} submitLabel="Filtrele">
          <select name="adFilter" aria-label={PANEL_LABELS.filter} defaultValue={filter}>
            {AD_FILTERS.map((value) => (
              <option key={value} value={value}>
                {FILTER_LABELS[value]}
              </option>
            ))}
          </select>
        </FilterForm>
        {!table && <Alert>Hata: {AD_ALERTS.listFailed}</Alert>}
        {table?.ads.length === 0 && <EmptyMessage>{emptyMessage(table)}</EmptyMessage>}
        {table && table.ads.length > 0 && <AdsTable ads={table.ads} sort={sort} />}
        {table && table.matching > 0 && (
          <PagedFooter
            label="Reklam sayfaları"
            notes={[totalsOf(table), sortNote(sort ? AD_LABELS[sort.by] : "", sort?.order)]}
            page={table.page}
            pageCount={table.pageCount}
            urlOf={(adPage) => tableUrl({ adPage })}
          />
        )}
      </Card>
    </div>
  );
}
