import type { ReactNode } from "react";
import { formatNumber } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink, ButtonRow } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { FilterForm, SearchInput } from "~/ui/FilterForm";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { PagedFooter, Toolbar } from "~/ui/panel/ListParts";
import { sortNote } from "~/ui/SortHeader";
import { EmptyMessage } from "~/ui/Table";
import { GAME_LABELS, type CategoryChoice } from "../game";
import { GAME_MESSAGES } from "../messages";
import { GAME_FILTERS, gameDialog } from "./game-form";
import styles from "./GamesCard.module.css";
import { CategoryOptions, GAMES_TITLE, GamesTable, type GamesPage } from "./GamesTable";
import type { GamesTableQuery } from "./table.server";

function emptyMessage({ total }: GamesPage, { term, category, only }: GamesTableQuery) {
  if (total > 0) return "Bu sayfada gösterilecek oyun yok";
  if (category || only) return "Seçilen filtreye uyan oyun yok";
  return term.trim() ? `"${term}" aramasına uyan oyun yok` : "Henüz oyun eklenmemiş";
}

interface GamesCardProps {
  query: GamesTableQuery;
  /** Undefined if the games could not be read. */
  table?: GamesPage;
  /** A button beside 'Oyun Ekle', and links beside the search box. */
  action: ReactNode;
  tools: ReactNode;
  /** Given only on 'Oyunlar', which then also shows its filters. */
  categories?: CategoryChoice[];
}

export function GamesCard({ query, table, action, tools, categories }: GamesCardProps) {
  const { url, dialogUrl } = useScreen("games");
  const actions = (
    <ButtonRow>
      <ButtonLink to={dialogUrl(gameDialog())} tone="primary" icon={ADMIN_ICONS.plus}>
        Oyun Ekle
      </ButtonLink>
      {action}
    </ButtonRow>
  );

  return (
    <Card anchor="games" title={categories ? "Liste" : GAMES_TITLE} actions={actions}>
      <Toolbar>
        <FilterForm
          to={url({ q: "", category: "", only: "", gamePage: "" })}
          submitLabel={PANEL_LABELS.search}
        >
          <SearchInput label="Oyunlarda ara" placeholder={MESSAGES.searchGames} term={query.term} />
          {categories && (
            <>
              <select
                name="category"
                aria-label="Kategoriye göre filtrele"
                className={styles.filter}
                defaultValue={query.category}
              >
                <option value="">Tüm kategoriler</option>
                <CategoryOptions categories={categories} />
              </select>
              <select
                name="only"
                aria-label={PANEL_LABELS.filter}
                className={styles.filter}
                defaultValue={query.only ?? ""}
              >
                <Options labels={{ "": "Tüm oyunlar", ...GAME_FILTERS }} />
              </select>
            </>
          )}
        </FilterForm>
        <div className={styles.tools}>{tools}</div>
      </Toolbar>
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
          notes={[`Toplam ${formatNumber(table.total)} oyun`, sortNote(GAME_LABELS.plays, query.playsOrder)]}
          paged={table}
          urlOf={(gamePage) => url({ gamePage })}
        />
      )}
    </Card>
  );
}
