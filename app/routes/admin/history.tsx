import { useLocation } from "react-router";
import { ADMIN_WORDS } from "~/features/admins/AccountCards";
import { CAMPAIGN_WORDS } from "~/features/ads/campaigns/campaign";
import { AD_WORDS } from "~/features/ads/labels";
import { AI_LABELS } from "~/features/ai/service";
import { CATEGORY_WORDS } from "~/features/games/categories/category";
import { GAME_WORDS } from "~/features/games/game";
import { listHistory, readHistoryQuery } from "~/features/history/history.server";
import { COMMAND_LABEL, HistoryList, type HistoryWords } from "~/features/history/HistoryList";
import { JOB_TITLES } from "~/features/jobs/job";
import { SITE_WORDS } from "~/features/settings/SiteCard";
import { TRANSFER_MESSAGES } from "~/features/transfer/transfer";
import { formatNumber } from "~/lib/input/format";
import { failWith } from "~/lib/http/refusal.server";
import { changeSearch } from "~/lib/http/search-params";
import { ButtonLink } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { FilterForm, SearchInput } from "~/ui/FilterForm";
import { Screen } from "~/ui/Panel";
import { HISTORY_PATH, PANEL_LABELS, panelMeta } from "~/ui/panel/panel";
import { PagedFooter } from "~/ui/panel/TableParts";
import { EmptyMessage } from "~/ui/Table";
import type { Route } from "./+types/history";

const WORDS: HistoryWords = {
  fields: {
    game: GAME_WORDS,
    category: CATEGORY_WORDS,
    ad: AD_WORDS,
    campaign: CAMPAIGN_WORDS,
    site: { ...SITE_WORDS, labels: { ...SITE_WORDS.labels, ...AI_LABELS } },
    admin: ADMIN_WORDS,
  },
  tasks: { ...JOB_TITLES, import: TRANSFER_MESSAGES.title, starters: "Başlangıç oyunları" },
};

export const meta = () => panelMeta(PANEL_LABELS.history);

export async function loader({ url }: Route.LoaderArgs) {
  const query = readHistoryQuery(url.searchParams);
  return { query, ...(await listHistory(query).catch(failWith())) };
}

export default function History({
  loaderData: { query, entries, total, people, paging },
}: Route.ComponentProps) {
  const { search } = useLocation();
  const urlOf = (changes: Record<string, string | number>) =>
    HISTORY_PATH + changeSearch(search, { page: "", ...changes });
  const isNarrowed = query.item !== "" || query.entry !== "";
  const title = query.entry
    ? "Tek işlem"
    : query.item
      ? (entries[0]?.items[0]?.name ?? "Tek öğe")
      : "Kim, ne zaman, neyi değiştirdi";
  const names = people.map((name) => (name === null ? ["command", COMMAND_LABEL] : [`@${name}`, name]));
  return (
    <Screen title={PANEL_LABELS.history}>
      <Card title={title} actions={isNarrowed && <ButtonLink to={HISTORY_PATH}>Tüm Geçmiş</ButtonLink>}>
        <FilterForm to={urlOf({ q: "", person: "" })} submitLabel={PANEL_LABELS.search}>
          <SearchInput label="Oyun, reklam ya da hesap adı" placeholder="Ada göre ara..." term={query.term} />
          <select name="person" aria-label="Kişi" defaultValue={query.person}>
            <Options labels={Object.fromEntries([["", "Herkes"], ...names])} />
          </select>
        </FilterForm>
        {total === 0 ? (
          <EmptyMessage>{search ? "Buna uyan bir değişiklik yok" : "Henüz bir değişiklik yok"}</EmptyMessage>
        ) : (
          <>
            <HistoryList
              entries={entries}
              words={WORDS}
              urlOfEntry={query.entry ? undefined : (entry) => urlOf({ entry })}
            />
            <PagedFooter
              label="Geçmiş sayfaları"
              notes={[`Toplam ${formatNumber(total)} kayıt`, "Bir yıl saklanır"]}
              {...paging}
              urlOf={(page) => urlOf({ page })}
            />
          </>
        )}
      </Card>
    </Screen>
  );
}
