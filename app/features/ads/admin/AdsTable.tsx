import { Link } from "react-router";
import { campaignUrl } from "~/lib/http/screens";
import { formatNumber, formatRate } from "~/lib/input/format";
import { ButtonLink } from "~/ui/Button";
import { ICONS } from "~/ui/Icon";
import { RowActions, StackingTable } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { RowSwitch } from "~/ui/panel/RowSwitch";
import { SortHeader } from "~/ui/SortHeader";
import { AD_COUNTS, AD_TYPE_LABELS } from "../ad";
import { AD_LABELS, AD_SWITCH_ALERTS } from "../labels";
import { AdSummary } from "./AdSummary";
import type { AdRow, AdsPage, AdsTableQuery } from "./table.server";
import styles from "./AdsTable.module.css";

export const ADS_TITLE = "Reklamlar";
export const ADS_LIST = "campaigns";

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

export function AdsTable({ ads, sort }: { ads: AdsPage["items"]; sort: AdsTableQuery["sort"] }) {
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
