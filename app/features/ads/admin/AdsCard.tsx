import { Link } from "react-router";
import { campaignUrl } from "~/lib/http/screens";
import { formatNumber, formatRate } from "~/lib/input/format";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { FilterForm } from "~/ui/FilterForm";
import { ICONS } from "~/ui/Icon";
import { AddLink, PagedFooter, RowActions, StackingTable } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { RowSwitch } from "~/ui/panel/RowSwitch";
import { SortHeader, sortNote } from "~/ui/SortHeader";
import { EmptyMessage } from "~/ui/Table";
import { AD_COUNTS, AD_TYPE_LABELS } from "../ad";
import { AD_ALERTS, AD_LABELS, AD_SWITCH_ALERTS, ADD_AD_LABEL } from "../labels";
import { AdSummary } from "./AdSummary";
import type { AdFilter, AdRow, AdsPage, AdsTableQuery } from "./table.server";
import styles from "./AdsCard.module.css";

const ADS_TITLE = "Reklamlar";
const ADS_LIST = "campaigns";

function Row({ ad }: { ad: AdRow }) {
  const { dialogUrl } = useScreen(ADS_LIST);
  const row = { id: ad._id, name: ad.name };
  const unverified = { impressions: ad.apiImpressions, clicks: ad.apiClicks };
  const switchCell = (name: "isActive" | "isSplash") => (
    <RowSwitch
      list={ADS_LIST}
      failure={AD_SWITCH_ALERTS[name]}
      row={row}
      name={name}
      className={styles[name]}
      label={AD_LABELS[name]}
      checked={ad[name]}
    />
  );

  return (
    <tr>
      <th scope="row" className={styles.name}>
        <AdSummary ad={ad}>
          {ad.campaignId && (
            <span>
              <Link to={campaignUrl(ad.campaignId)}>{ad.campaignName}</Link> ·{" "}
            </span>
          )}
        </AdSummary>
      </th>
      <td className={styles.figure} data-label={AD_LABELS.adType}>
        {AD_TYPE_LABELS[ad.adType]}
      </td>
      {AD_COUNTS.map((column) => (
        <td key={column} className={styles.figure} data-label={AD_LABELS[column]} data-number>
          {formatNumber(ad[column])}
          {unverified[column] > 0 && <small>{formatNumber(unverified[column])} doğrulanmamış</small>}
        </td>
      ))}
      <td className={styles.figure} data-label={AD_LABELS.clickRate} data-number>
        {formatRate(ad.clicks, ad.impressions)}
      </td>
      {switchCell("isActive")}
      {ad.adType === "square" ? switchCell("isSplash") : <td className={styles.isSplash} />}
      <td className={styles.actions}>
        <RowActions
          name={ad.name}
          editTo={dialogUrl(`edit/${ad._id}`)}
          deleteTo={dialogUrl(`delete/${ad._id}`)}
        >
          <ButtonLink
            to={dialogUrl(`share/${ad._id}`)}
            tone="quiet"
            icon={ICONS.share}
            aria-label={`Reklamveren bağlantısı: ${ad.name}`}
          />
        </RowActions>
      </td>
    </tr>
  );
}

function AdsTable({ ads, sort }: { ads: AdRow[]; sort: AdsTableQuery["sort"] }) {
  const { url } = useScreen(ADS_LIST);
  return (
    <StackingTable label={ADS_TITLE} className={styles.table}>
      <thead>
        <tr>
          <th scope="col">{AD_LABELS.name}</th>
          <th scope="col">{AD_LABELS.adType}</th>
          {AD_COUNTS.map((column) => (
            <SortHeader
              key={column}
              label={AD_LABELS[column]}
              order={sort?.by === column ? sort.order : undefined}
              urlOf={(order) => url({ adSort: order && `${column}-${order}`, adPage: "" })}
            />
          ))}
          <th scope="col" data-number>
            {AD_LABELS.clickRate}
          </th>
          <th scope="col">{AD_LABELS.isActive}</th>
          <th scope="col">{AD_LABELS.isSplash}</th>
          <th scope="col">{PANEL_LABELS.actions}</th>
        </tr>
      </thead>
      <tbody>
        {ads.map((ad) => (
          <Row key={ad._id} ad={ad} />
        ))}
      </tbody>
    </StackingTable>
  );
}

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
  const { url } = useScreen(ADS_LIST);
  return (
    <Card anchor={ADS_LIST} title={ADS_TITLE} actions={<AddLink list={ADS_LIST}>{ADD_AD_LABEL}</AddLink>}>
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
