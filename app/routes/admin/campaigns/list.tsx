import { CampaignList } from "~/features/ads/campaigns/CampaignList";
import { getInventory } from "~/features/ads/campaigns/inventory.server";
import { EarningsCard, InventoryCard } from "~/features/ads/campaigns/MoneyCards";
import { campaignsTable, earningsByMonth } from "~/features/ads/campaigns/progress.server";
import { addDays, today } from "~/lib/input/days";
import { fieldError } from "~/lib/http/errors";
import { explain } from "~/lib/runtime/faults.server";
import { formatNumber } from "~/lib/input/format";
import { checkRange } from "~/lib/input/range";
import { pageNumber } from "~/lib/http/search-params";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { ButtonLink } from "~/ui/Button";
import { Card, CardPairs } from "~/ui/Card";
import { Screen } from "~/ui/panel/Screen";
import { useScreen } from "~/ui/panel/panel";
import { PagedFooter } from "~/ui/panel/ListParts";
import { EmptyMessage } from "~/ui/Table";
import type { Route } from "./+types/list";

const DEFAULT_DAYS = 30;

async function loadInventory(params: URLSearchParams) {
  const range = {
    from: params.get("from") ?? today(),
    to: params.get("to") ?? addDays(today(), DEFAULT_DAYS - 1),
  };
  try {
    checkRange(range);
    if (range.to < today()) throw fieldError("to", "Geçmiş günler satılamaz; bugünü ya da sonrasını seçin");
  } catch (error) {
    return { range, errors: explain(error).fields };
  }
  return { range, slots: await getInventory(range) };
}

export const loader = async ({ url: { searchParams } }: Route.LoaderArgs) => ({
  ...(await campaignsTable(pageNumber(searchParams.get("page")))),
  inventory: await loadInventory(searchParams),
  months: await earningsByMonth(),
});

export default function Campaigns({
  loaderData: { rows, total, paging, inventory, months },
}: Route.ComponentProps) {
  const add = (
    <ButtonLink to={useScreen().dialogUrl("new")} tone="primary" icon={ADMIN_ICONS.plus}>
      Kampanya Ekle
    </ButtonLink>
  );
  return (
    <Screen actions={add}>
      <Card title="Anlaşmalar">
        {total === 0 ? (
          <EmptyMessage>
            Henüz kampanya yok. Kampanya, bir reklamverenle yaptığınız anlaşmadır: tarihleri, alanları,
            gösterim hedefi ve resimleri bir arada durur.
          </EmptyMessage>
        ) : (
          <CampaignList rows={rows} />
        )}
        {paging.pageCount > 1 && (
          <PagedFooter
            label="Kampanya sayfaları"
            notes={[`Toplam ${formatNumber(total)} kampanya`]}
            {...paging}
          />
        )}
      </Card>
      <CardPairs>
        <InventoryCard {...inventory} />
        <EarningsCard months={months} />
      </CardPairs>
    </Screen>
  );
}
