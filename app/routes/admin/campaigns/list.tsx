import { CampaignList } from "~/features/ads/campaigns/CampaignList";
import { earningsByMonth } from "~/features/ads/campaigns/earnings.server";
import { getInventory } from "~/features/ads/campaigns/inventory.server";
import { EarningsCard, InventoryCard } from "~/features/ads/campaigns/MoneyCards";
import { listOpenRows, pageOfEndedRows } from "~/features/ads/campaigns/progress.server";
import { fieldError } from "~/lib/http/errors";
import { pageNumber } from "~/lib/http/search-params";
import { addDays, firstOfNextMonth, today } from "~/lib/input/days";
import { checkRange } from "~/lib/input/range";
import { reportError } from "~/lib/runtime/faults.server";
import { Card, CardPairs } from "~/ui/Card";
import { AddLink, PagedFooter } from "~/ui/panel/ListParts";
import { Screen } from "~/ui/panel/Screen";
import { EmptyMessage } from "~/ui/Table";
import type { Route } from "./+types/list";

async function loadInventory(params: URLSearchParams) {
  const range = {
    from: params.get("from") ?? today(),
    to: params.get("to") ?? addDays(firstOfNextMonth(firstOfNextMonth(today())), -1),
  };
  try {
    checkRange(range);
    if (range.to < today()) throw fieldError("to", "Geçmiş günler satılamaz; bugünü ya da sonrasını seçin");
  } catch (error) {
    return { range, errors: reportError(error).fields };
  }
  return { range, months: await getInventory(range) };
}

export const loader = async ({ url: { searchParams } }: Route.LoaderArgs) => ({
  open: await listOpenRows(),
  ended: await pageOfEndedRows(pageNumber(searchParams.get("page"))),
  inventory: await loadInventory(searchParams),
  months: await earningsByMonth(),
});

export default function Campaigns({ loaderData: { open, ended, inventory, months } }: Route.ComponentProps) {
  return (
    <Screen actions={<AddLink>Kampanya Ekle</AddLink>}>
      <Card title="Güncel kampanyalar">
        {open.length === 0 ? (
          <EmptyMessage>
            {ended.total > 0
              ? "Süren ya da planlanmış kampanya yok."
              : "Henüz kampanya yok. Kampanya, bir reklamverenle yaptığınız anlaşmadır: tarihleri, alanları, payı ya da hedefi ve resimleri bir arada durur."}
          </EmptyMessage>
        ) : (
          <CampaignList rows={open} />
        )}
      </Card>
      <CardPairs>
        <InventoryCard {...inventory} />
        <EarningsCard months={months} />
      </CardPairs>
      {ended.total > 0 && (
        <Card title="Biten kampanyalar">
          <CampaignList rows={ended.items} />
          {ended.pageCount > 1 && <PagedFooter label="Kampanya sayfaları" noun="kampanya" paged={ended} />}
        </Card>
      )}
    </Screen>
  );
}
