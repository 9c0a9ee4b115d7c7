import { formatNumber } from "~/lib/input/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { FilterForm } from "~/ui/FilterForm";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { PagedFooter } from "~/ui/panel/ListParts";
import { sortNote } from "~/ui/SortHeader";
import { EmptyMessage } from "~/ui/Table";
import { AD_ALERTS, AD_LABELS, AD_TYPE_LABELS } from "../labels";
import { ADS_LIST, ADS_TITLE, AdsTable } from "./AdsTable";
import type { AdFilter, AdsPage, AdsTableQuery } from "./table.server";

const FILTER_LABELS: Record<AdFilter, string> = {
  all: "Tüm",
  square: AD_TYPE_LABELS.square,
  horizontal: AD_TYPE_LABELS.horizontal,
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
      {table?.ads.length === 0 && <EmptyMessage>{emptyMessage(table)}</EmptyMessage>}
      {table && table.ads.length > 0 && <AdsTable ads={table.ads} sort={sort} />}
      {table && table.matching > 0 && (
        <PagedFooter
          label="Reklam sayfaları"
          notes={[totalsOf(table), sortNote(sort ? AD_LABELS[sort.by] : "", sort?.order)]}
          page={table.page}
          pageCount={table.pageCount}
          urlOf={(adPage) => url({ adPage })}
        />
      )}
    </Card>
  );
}
