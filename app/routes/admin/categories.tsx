import { Link } from "react-router";
import styles from "~/features/games/admin/Library.module.css";
import { LibraryScreen } from "~/features/games/admin/LibraryScreen";
import { MoveButtons } from "~/features/games/admin/MoveButtons";
import { listCategories, moveCategory } from "~/features/games/categories/categories.server";
import { GAME_LABELS } from "~/features/games/game";
import { getGamesByCategory } from "~/features/games/shelf.server";
import { formatNumber } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { refusingWith, unlessRefused } from "~/lib/http/refusal";
import { changeSearch } from "~/lib/http/search-params";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Badge } from "~/ui/Badge";
import { ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { CATEGORIES_PATH, LIBRARY_PATH, PANEL_LABELS, panelMeta } from "~/ui/panel/panel";
import type { Route } from "./+types/categories";
import { movingAction } from "./action.server";
import { TableScreen } from "./table-screen";

export const meta = () => panelMeta(GAME_LABELS.categories);

export async function loader() {
  const games = await getGamesByCategory();
  return {
    categories: (await listCategories()).map((row) => ({ ...row, count: games.get(row.slug)?.length ?? 0 })),
  };
}

export const action = movingAction(MESSAGES.moveFailed, moveCategory);
export const clientAction = refusingWith(MESSAGES.moveFailed);
export const shouldRevalidate = unlessRefused;

export default function Categories({ loaderData: { categories }, actionData }: Route.ComponentProps) {
  const add = (
    <ButtonLink to={`${CATEGORIES_PATH}/new`} tone="primary" icon={ADMIN_ICONS.plus}>
      Kategori Ekle
    </ButtonLink>
  );
  return (
    <TableScreen error={actionData?.error}>
      <LibraryScreen path={CATEGORIES_PATH}>
        <Card title="Sitedeki sıra" actions={add}>
          <Note>
            Düzenlemek için adına dokunun. Gizli ve boş kategorileri ziyaretçiler görmez. Oyunları listeden
            seçip topluca kategoriye ekleyebilirsiniz.
          </Note>
          <ol className={styles.rows}>
            {categories.map(({ slug, name, is_hidden, count }, index) => (
              <li key={slug} id={slug}>
                <div className={styles.name}>
                  <Link
                    to={`${CATEGORIES_PATH}/edit/${slug}`}
                    aria-label={`${PANEL_LABELS.edit}: ${name}`}
                    preventScrollReset
                  >
                    {name}
                  </Link>{" "}
                  {is_hidden > 0 && <Badge>{GAME_LABELS.isHidden}</Badge>}
                  <Link to={LIBRARY_PATH + changeSearch("", { category: slug })} className={styles.under}>
                    {count > 0 ? `${formatNumber(count)} oyun` : "Boş"}
                  </Link>
                </div>
                <MoveButtons id={slug} name={name} place={index + 1} total={categories.length} />
              </li>
            ))}
          </ol>
        </Card>
      </LibraryScreen>
    </TableScreen>
  );
}
