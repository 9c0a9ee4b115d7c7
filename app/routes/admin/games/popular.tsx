import styles from "~/features/games/admin/Library.module.css";
import { MoveButtons } from "~/features/games/admin/MoveButtons";
import { favoritesTable } from "~/features/games/admin/table.server";
import { Cover } from "~/features/games/Cover";
import { moveFavorite } from "~/features/games/favorites.server";
import { ScheduledBadge } from "~/features/items/schedule";
import { GAME_LABELS } from "~/features/games/game";
import { MESSAGES } from "~/lib/http/messages";
import { pageNumber } from "~/lib/http/search-params";
import { Badge } from "~/ui/Badge";
import { Card, Note } from "~/ui/Card";
import { PagedFooter, Rows, RowText } from "~/ui/panel/ListParts";
import { Screen } from "~/ui/panel/Screen";
import { EmptyMessage } from "~/ui/Table";
import type { Route } from "./+types/popular";
import { movingAction } from "./table-actions.server";

export const loader = ({ url }: Route.LoaderArgs) => favoritesTable(pageNumber(url.searchParams.get("page")));

export const action = movingAction(moveFavorite);

export default function Popular({ loaderData }: Route.ComponentProps) {
  const { items, total, offset, pageCount } = loaderData;
  return (
    <Screen failure={MESSAGES.moveFailed}>
      <Card title="Ana Sayfadaki Sıra" isTitleHidden>
        <Note>Favoriler ana sayfada bu sırayla görünür.</Note>
        {total === 0 && (
          <EmptyMessage>
            Henüz favori oyun yok. Listede bir oyunun "{GAME_LABELS.isFavorite}" anahtarını açın.
          </EmptyMessage>
        )}
        <Rows>
          {items.map(({ _id: id, title, covers, isHidden, appearsAt, isClosed }, index) => (
            <li key={id} id={id}>
              <span className={styles.place}>{offset + index + 1}</span>
              <div className={styles.cover}>
                <Cover title={title} covers={covers} />
              </div>
              <RowText>
                <span>{title}</span> {isHidden && <Badge>{GAME_LABELS.isHidden}</Badge>}{" "}
                <ScheduledBadge appearsAt={appearsAt} />{" "}
                {isClosed && <Badge tone="warning">{GAME_LABELS.isClosed}</Badge>}
              </RowText>
              <MoveButtons id={id} name={title} place={offset + index + 1} total={total} />
            </li>
          ))}
        </Rows>
        {pageCount > 1 && <PagedFooter label="Favori sayfaları" noun="oyun" paged={loaderData} />}
      </Card>
    </Screen>
  );
}
