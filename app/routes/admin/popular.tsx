import styles from "~/features/games/admin/Library.module.css";
import { LibraryScreen } from "~/features/games/admin/LibraryScreen";
import { MoveButtons } from "~/features/games/admin/MoveButtons";
import { favoritesTable } from "~/features/games/admin/table.server";
import { Cover } from "~/features/games/Cover";
import { GAME_LABELS, POPULAR_TITLE } from "~/features/games/game";
import { moveFavorite } from "~/features/games/favorites.server";
import { formatNumber } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { refusingWith, unlessRefused } from "~/lib/http/refusal";
import { changeSearch, pageNumber } from "~/lib/http/search-params";
import { Badge } from "~/ui/Badge";
import { Card, Note } from "~/ui/Card";
import { panelMeta, POPULAR_PATH } from "~/ui/panel/panel";
import { PagedFooter } from "~/ui/panel/TableParts";
import { EmptyMessage } from "~/ui/Table";
import type { Route } from "./+types/popular";
import { movingAction } from "./action.server";
import { TableScreen } from "./table-screen";

export const meta = () => panelMeta(POPULAR_TITLE);

export const loader = ({ url }: Route.LoaderArgs) => favoritesTable(pageNumber(url.searchParams.get("page")));

export const action = movingAction(MESSAGES.moveFailed, moveFavorite);
export const clientAction = refusingWith(MESSAGES.moveFailed);
export const shouldRevalidate = unlessRefused;

export default function Popular({
  loaderData: { games, total, offset, paging },
  actionData,
}: Route.ComponentProps) {
  return (
    <TableScreen error={actionData?.error}>
      <LibraryScreen path={POPULAR_PATH}>
        <Card title="Ana sayfadaki sıra">
          <Note>
            Favori yaptığınız oyunlar ana sayfada bu sırayla görünür. Yeni bir favori, elle sıraladıklarınızın
            önüne gelir.
          </Note>
          {total === 0 && (
            <EmptyMessage>
              Henüz favori oyun yok. Listede bir oyunun "{GAME_LABELS.isFavorite}" anahtarını açın.
            </EmptyMessage>
          )}
          <ol className={styles.rows}>
            {games.map(({ id, title, covers, isHidden }, index) => (
              <li key={id} id={id}>
                <span className={styles.place}>{offset + index + 1}</span>
                <div className={styles.cover}>
                  <Cover title={title} covers={covers} />
                </div>
                <p className={styles.name}>
                  <span>{title}</span> {isHidden && <Badge>{GAME_LABELS.isHidden}</Badge>}
                </p>
                <MoveButtons id={id} name={title} place={offset + index + 1} total={total} />
              </li>
            ))}
          </ol>
          {paging.pageCount > 1 && (
            <PagedFooter
              label="Favori sayfaları"
              notes={[`Toplam ${formatNumber(total)} oyun`]}
              {...paging}
              urlOf={(page) => changeSearch("", { page })}
            />
          )}
        </Card>
      </LibraryScreen>
    </TableScreen>
  );
}
