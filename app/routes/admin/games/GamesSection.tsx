// The card of games, which the dashboard and 'Oyunlar' share.
import type { ReactNode } from "react";
import { AD_SWITCH_ALERTS } from "~/features/ads/labels";
import { GAME_FILTERS, listsByPlays } from "~/features/games/admin/game-form";
import { CategoryOptions, GAMES_TITLE, GamesTable, type GamesPage } from "~/features/games/admin/GamesTable";
import type { GamesTableQuery } from "~/features/games/admin/table.server";
import { GAME_LABELS, type CategoryChoice } from "~/features/games/game";
import { GAME_MESSAGES } from "~/features/games/messages";
import { MESSAGES } from "~/lib/http/messages";
import type { Refusal } from "~/lib/http/refusal";
import { Alert } from "~/ui/Alert";
import { Card } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { FilterForm, SearchInput } from "~/ui/FilterForm";
import { PagedFooter } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { sortNote } from "~/ui/SortHeader";
import { EmptyMessage } from "~/ui/Table";
import styles from "./GamesSection.module.css";

const ALERTS = new Map([...Object.entries(AD_SWITCH_ALERTS), ["delete", GAME_MESSAGES.deleteFailed]]);

export const tableFailure = ({ intent = "" }: Partial<Refusal>) =>
  ALERTS.get(intent) ?? GAME_MESSAGES.updateFailed;

function emptyMessage({ total }: GamesPage, { term, category, only }: GamesTableQuery) {
  if (total > 0) return "Bu sayfada gösterilecek oyun yok";
  if (category || only) return "Seçilen filtreye uyan oyun yok";
  return term.trim() ? `"${term}" aramasına uyan oyun yok` : "Henüz oyun eklenmemiş";
}

interface GamesSectionProps {
  query: GamesTableQuery;
  /** Undefined if the games could not be read. */
  table?: GamesPage;
  actions?: ReactNode;
  /** Given only on 'Oyunlar', which then also shows its filters. */
  categories?: CategoryChoice[];
}

export function GamesSection({ query, table, actions, categories }: GamesSectionProps) {
  const { url } = useScreen("games");
  const usualOrder = listsByPlays(query.only) ? "en çok oynanan önce" : undefined;
  return (
    <Card anchor="games" title={GAMES_TITLE} isTitleHidden={!actions} actions={actions}>
      <FilterForm to={url({ q: "", category: "", only: "", gamePage: "" })} submitLabel={PANEL_LABELS.search}>
        <SearchInput label="Oyunlarda ara" placeholder={MESSAGES.searchGames} term={query.term} />
        {categories && (
          <>
            <select
              name="category"
              aria-label="Kategoriye göre filtrele"
              className={styles.filter}
              defaultValue={query.category}
            >
              <option value="">Kategori</option>
              <CategoryOptions categories={categories} />
            </select>
            <select
              name="only"
              aria-label={PANEL_LABELS.filter}
              className={styles.filter}
              defaultValue={query.only ?? ""}
            >
              <Options labels={{ "": PANEL_LABELS.filter, ...GAME_FILTERS }} />
            </select>
          </>
        )}
      </FilterForm>
      {!table && <Alert>Hata: {GAME_MESSAGES.listFailed}</Alert>}
      {table?.items.length === 0 && <EmptyMessage>{emptyMessage(table, query)}</EmptyMessage>}
      {table && table.items.length > 0 && (
        <GamesTable
          games={table.items}
          playsOrder={query.playsOrder}
          library={categories && { total: table.total, categories }}
        />
      )}
      {table && table.total > 0 && (
        <PagedFooter
          label="Oyun sayfaları"
          noun="oyun"
          notes={[sortNote(GAME_LABELS.plays, query.playsOrder, usualOrder)]}
          paged={table}
          urlOf={(gamePage) => url({ gamePage })}
        />
      )}
    </Card>
  );
}
