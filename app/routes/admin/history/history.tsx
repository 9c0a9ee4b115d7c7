import { ADMIN_WORDS } from "~/features/admins/labels";
import { AD_FIELDS } from "~/features/ads/ad";
import { CAMPAIGN_FIELDS } from "~/features/ads/campaigns/campaign";
import { AI_LABELS } from "~/features/ai/service";
import { TELEGRAM_LABELS } from "~/features/attention/telegram/telegram";
import { BUCKET_LABELS } from "~/features/backups/bucket/bucket";
import { listCategories } from "~/features/games/categories/categories.server";
import { CATEGORY_WORDS } from "~/features/games/categories/category";
import { gameWords, type CategoryChoice } from "~/features/games/game";
import { listHistory, readHistoryQuery } from "~/features/history/history.server";
import { COMMAND_LABEL, HistoryList, type HistoryWords } from "~/features/history/HistoryList";
import { wordsOf } from "~/features/items/words";
import { JOB_TITLES } from "~/features/jobs/job";
import { PAGE_WORDS } from "~/features/pages/page";
import { ADDRESS_CHANGE_LABELS, OLD_ADDRESSES_LABEL } from "~/features/redirects/labels";
import { SITE_WORDS } from "~/features/settings/SiteForm";
import { TRANSFER_MESSAGES } from "~/features/transfer/transfer";
import { failWith } from "~/lib/http/refusal.server";
import { SCREENS } from "~/lib/http/screens";
import { ButtonLink } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { FilterForm, SearchInput } from "~/ui/FilterForm";
import { PagedFooter } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { EmptyMessage } from "~/ui/Table";
import { sessionContext } from "../shell/session.server";
import type { Route } from "./+types/history";

const wordsWith = (categories: CategoryChoice[]): HistoryWords => ({
  fields: {
    game: gameWords(categories),
    category: CATEGORY_WORDS,
    page: PAGE_WORDS,
    ad: wordsOf(AD_FIELDS),
    campaign: wordsOf(CAMPAIGN_FIELDS),
    address: { labels: {} },
    site: {
      ...SITE_WORDS,
      labels: {
        ...SITE_WORDS.labels,
        ...AI_LABELS,
        ...TELEGRAM_LABELS,
        ...BUCKET_LABELS,
        adopted: "Devralınan Yedekler",
        oldAddresses: OLD_ADDRESSES_LABEL,
      },
    },
    admin: ADMIN_WORDS,
  },
  commonLabels: ADDRESS_CHANGE_LABELS,
  tasks: { ...JOB_TITLES, import: TRANSFER_MESSAGES.title, starters: "Başlangıç Oyunları" },
});

export async function loader({ url, context }: Route.LoaderArgs) {
  const query = readHistoryQuery(url.searchParams);
  return {
    query,
    categories: await listCategories(),
    ...(await listHistory(context.get(sessionContext), query).catch(failWith())),
  };
}

export default function History({ loaderData }: Route.ComponentProps) {
  const { query, categories, entries, total, people } = loaderData;
  const { url } = useScreen();
  const isNarrowed = query.item !== "" || query.entry !== "";
  const title = query.entry
    ? "Tek İşlem"
    : query.item
      ? (entries[0]?.items[0]?.name ?? "Tek Öğe")
      : "Değişiklikler";
  const names = people.map((name) => (name === null ? ["command", COMMAND_LABEL] : [`@${name}`, name]));
  return (
    <Screen>
      <Card
        title={title}
        isTitleHidden={!isNarrowed}
        actions={isNarrowed && <ButtonLink to={SCREENS.history.path}>Tüm Geçmiş</ButtonLink>}
      >
        <FilterForm to={url({ q: "", person: "", page: "" })} submitLabel={PANEL_LABELS.search}>
          <SearchInput label="Geçmişte ara" placeholder="Ada göre ara..." term={query.term} />
          <select name="person" aria-label="Kişi" defaultValue={query.person}>
            <Options labels={Object.fromEntries([["", "Herkes"], ...names])} />
          </select>
        </FilterForm>
        {total === 0 ? (
          <EmptyMessage>
            {isNarrowed || query.term || query.person
              ? "Buna uyan bir değişiklik yok"
              : "Henüz bir değişiklik yok"}
          </EmptyMessage>
        ) : (
          <>
            <HistoryList
              entries={entries}
              words={wordsWith(categories)}
              urlOfEntry={query.entry ? undefined : (entry) => url({ entry, page: "" })}
            />
            <PagedFooter
              label="Geçmiş sayfaları"
              noun="kayıt"
              notes={["Bir yıl saklanır"]}
              paged={loaderData}
            />
          </>
        )}
      </Card>
    </Screen>
  );
}
