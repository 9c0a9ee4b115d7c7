import { Link } from "react-router";
import { MoveButtons } from "~/features/games/admin/MoveButtons";
import { listCategories, moveCategory } from "~/features/games/categories/categories.server";
import { GAME_LABELS } from "~/features/games/game";
import { getGamesByCategory } from "~/features/games/visible-games.server";
import { MESSAGES } from "~/lib/http/messages";
import { screenUrl } from "~/lib/http/screens";
import { formatNumber } from "~/lib/input/format";
import { Badge } from "~/ui/Badge";
import { Card, Note } from "~/ui/Card";
import { AddLink, RowLink, Rows, RowText } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import type { Route } from "./+types/categories";
import { movingAction } from "./table-actions.server";

export async function loader() {
  const games = await getGamesByCategory();
  return {
    categories: (await listCategories()).map((row) => ({ ...row, count: games.get(row.slug)?.length ?? 0 })),
  };
}

export const action = movingAction(moveCategory);

export default function Categories({ loaderData: { categories } }: Route.ComponentProps) {
  const { dialogUrl } = useScreen();
  return (
    <Screen failure={MESSAGES.moveFailed}>
      <Card title="Sitedeki sıra" actions={<AddLink>Kategori Ekle</AddLink>}>
        <Note>
          Düzenlemek için adına dokunun. Gizli ve boş kategorileri ziyaretçiler görmez. Oyunları listeden
          seçip topluca kategoriye ekleyebilirsiniz.
        </Note>
        <Rows>
          {categories.map(({ slug, name, is_hidden, count }, index) => (
            <li key={slug} id={slug}>
              <RowText>
                <Link
                  to={dialogUrl(`edit/${slug}`)}
                  aria-label={`${PANEL_LABELS.edit}: ${name}`}
                  preventScrollReset
                >
                  {name}
                </Link>{" "}
                {is_hidden > 0 && <Badge>{GAME_LABELS.isHidden}</Badge>}
                <Note>
                  <Link to={screenUrl("games", { category: slug })}>
                    {count > 0 ? `${formatNumber(count)} oyun` : "Boş"}
                  </Link>
                </Note>
              </RowText>
              <RowLink action="delete" name={name} to={dialogUrl(`delete/${slug}`)} />
              <MoveButtons id={slug} name={name} place={index + 1} total={categories.length} />
            </li>
          ))}
        </Rows>
      </Card>
    </Screen>
  );
}
