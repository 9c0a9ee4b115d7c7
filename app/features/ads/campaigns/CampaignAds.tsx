import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink, ButtonRow } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { ICONS } from "~/ui/Icon";
import { campaignUrl } from "~/ui/panel/panel";
import { RowActions } from "~/ui/panel/TableParts";
import { EmptyMessage } from "~/ui/Table";
import { AdSummary } from "../admin/AdSummary";
import type { AdRow } from "../admin/table.server";
import { formatSlots } from "./campaign";
import styles from "./Campaigns.module.css";
import type { CampaignRow } from "./progress.server";

export function CampaignAds({ campaign: { _id, emptySlots }, ads }: { campaign: CampaignRow; ads: AdRow[] }) {
  const actions = (
    <ButtonRow>
      <ButtonLink to={campaignUrl(_id, "picture/new")} icon={ADMIN_ICONS.plus}>
        Reklam Ekle
      </ButtonLink>
      <ButtonLink to={campaignUrl(_id, "pictures")} tone="primary" icon={ICONS.picture}>
        Resim Yükle
      </ButtonLink>
    </ButtonRow>
  );
  return (
    <Card title="Reklamları" actions={actions}>
      {ads.length === 0 ? (
        <EmptyMessage>
          Resmi olmayan kampanya gösterilmez. Reklamverenin resimlerini bir seferde yükleyebilirsiniz.
        </EmptyMessage>
      ) : (
        <>
          <Alert tone="warning">
            {emptySlots.length > 0 &&
              `Şu alanlarda gösterilebilecek reklamı yok: ${formatSlots(emptySlots)}.`}
          </Alert>
          <ul className={styles.ads}>
            {ads.map((ad) => (
              <li key={ad._id}>
                <AdSummary ad={ad} />
                <RowActions
                  name={ad.name}
                  editTo={campaignUrl(_id, `picture/edit/${ad._id}`)}
                  deleteTo={campaignUrl(_id, `picture/delete/${ad._id}`)}
                />
              </li>
            ))}
          </ul>
        </>
      )}
    </Card>
  );
}
