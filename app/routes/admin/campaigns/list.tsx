import { CAMPAIGN_MESSAGES, formatLira } from "~/features/ads/campaigns/campaign";
import { CampaignList } from "~/features/ads/campaigns/CampaignList";
import { changeCampaign } from "~/features/ads/campaigns/campaigns.server";
import { listDebts } from "~/features/ads/campaigns/debts.server";
import { earningsByMonth } from "~/features/ads/campaigns/earnings.server";
import { FoldedCard } from "~/features/ads/campaigns/FoldedCard";
import { getInventory } from "~/features/ads/campaigns/inventory.server";
import { DebtsCard, EarningsCard, InventoryCard } from "~/features/ads/campaigns/MoneyCards";
import { listOpenRows, pageOfEndedRows } from "~/features/ads/campaigns/progress.server";
import { fieldError } from "~/lib/http/errors";
import { pageNumber } from "~/lib/http/search-params";
import { addDays, firstOfNextMonth, monthOf, today } from "~/lib/input/days";
import { isChecked, textOf } from "~/lib/input/form";
import { checkRange } from "~/lib/input/range";
import { reportError } from "~/lib/runtime/faults.server";
import { sum } from "~/lib/sum";
import { Card, CardPairs, StatCards } from "~/ui/Card";
import { AddLink, PagedFooter } from "~/ui/panel/ListParts";
import { Screen } from "~/ui/panel/Screen";
import { EmptyMessage } from "~/ui/Table";
import { panelAction } from "../shell/action.server";
import type { Route } from "./+types/list";

async function loadInventory(params: URLSearchParams) {
  const range = {
    from: params.get("from") ?? today(),
    to: params.get("to") ?? addDays(firstOfNextMonth(firstOfNextMonth(today())), -1),
  };
  const isAsked = params.has("from") || params.has("to");
  try {
    checkRange(range);
    if (range.to < today()) throw fieldError("to", "Geçmiş günler satılamaz; bugünü ya da sonrasını seçin");
  } catch (error) {
    return { range, isAsked, errors: reportError(error).fields };
  }
  return { range, isAsked, months: await getInventory(range) };
}

export const loader = async ({ url: { searchParams } }: Route.LoaderArgs) => ({
  open: await listOpenRows(),
  ended: await pageOfEndedRows(pageNumber(searchParams.get("page"))),
  inventory: await loadInventory(searchParams),
  months: await earningsByMonth(),
  thisMonth: monthOf(today()),
  debts: await listDebts(),
});

export const action = panelAction<Route.ActionArgs>(async ({ form, actor, toScreen, screen }) => {
  const id = textOf(form, "id");
  const isPaid = isChecked(form, "isPaid");
  const { name } = await changeCampaign(actor, id, () => ({ isPaid }));
  if (!isPaid) return toScreen(`"${name}" yeniden ödenmemiş sayılıyor`);
  return toScreen({ text: `"${name}" ödendi`, undo: { action: screen.url(), fields: { id } } });
});

export default function Campaigns({
  loaderData: { open, ended, inventory, months, thisMonth, debts },
}: Route.ComponentProps) {
  const earned = months.find(({ month }) => month === thisMonth)?.lira ?? 0;
  const money = [
    { label: "Bu Ayın Kazancı", value: formatLira(earned) },
    { label: "Ödenmeyen", value: formatLira(sum(debts.map(({ lira }) => lira))) },
  ];
  return (
    <Screen failure={CAMPAIGN_MESSAGES.updateFailed} actions={<AddLink>Kampanya Ekle</AddLink>}>
      {(months.length > 0 || debts.length > 0) && <StatCards stats={money} />}
      <Card title="Güncel Kampanyalar">
        {open.length === 0 ? (
          <EmptyMessage>
            {ended.total > 0
              ? "Süren ya da planlanmış kampanya yok."
              : "Henüz kampanya yok. Kampanya, bir reklamverenle yaptığınız anlaşmadır."}
          </EmptyMessage>
        ) : (
          <CampaignList rows={open} />
        )}
      </Card>
      <DebtsCard debts={debts} />
      <CardPairs>
        <EarningsCard months={months} />
        <InventoryCard {...inventory} />
      </CardPairs>
      {ended.total > 0 && (
        <FoldedCard title="Biten Kampanyalar" isOpen={open.length === 0 || ended.page > 1}>
          <CampaignList rows={ended.items} />
          {ended.pageCount > 1 && <PagedFooter label="Kampanya sayfaları" noun="kampanya" paged={ended} />}
        </FoldedCard>
      )}
    </Screen>
  );
}
