import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink, ButtonRow } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { ICONS } from "~/ui/Icon";
import { useScreen } from "~/ui/panel/panel";
import { RowActions, Rows } from "~/ui/panel/ListParts";
import { EmptyMessage } from "~/ui/Table";
import { AdSummary } from "../admin/AdSummary";
import type { AdRow } from "../admin/table.server";
import { formatSlots } from "./campaign";
import type { CampaignRow } from "./progress.server";

export function CampaignAds({ campaign: { emptySlots }, ads }: { campaign: CampaignRow; ads: AdRow[] }) {
  const { dialogUrl } = useScreen();
  const actions = (
    <ButtonRow>
      <ButtonLink to={dialogUrl("picture/new")} icon={ADMIN_ICONS.plus}>
        Reklam Ekle
      </ButtonLink>
      <ButtonLink to={dialogUrl("pictures")} tone="primary" icon={ICONS.picture}>
        Resim Yükle
      </ButtonLink>
    </ButtonRow>
  );
  return (
    <Card title="Reklamlar" actions={actions}>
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
          <Rows>
            {ads.map((ad) => (
              <li key={ad._id}>
                <AdSummary ad={ad} />
                <RowActions
                  name={ad.name}
                  editTo={dialogUrl(`picture/edit/${ad._id}`)}
                  deleteTo={dialogUrl(`picture/delete/${ad._id}`)}
                />
              </li>
            ))}
          </Rows>
        </>
      )}
    </Card>
  );
}
