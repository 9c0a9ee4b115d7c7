import { Link } from "react-router";
import { MoveButtons } from "~/features/games/admin/MoveButtons";
import { countByCategory } from "~/features/games/admin/table.server";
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
  const shown = await getGamesByCategory();
  const totals = await countByCategory();
  const categories = (await listCategories()).map((row) => ({
    ...row,
    total: totals.get(row.slug) ?? 0,
    shown: shown.get(row.slug)?.length ?? 0,
  }));
  return { categories };
}

function countText(total: number, shown: number) {
  if (total === 0) return "Boş";
  const unseen = shown === 0 ? "hiçbiri görünmüyor" : `${formatNumber(total - shown)} tanesi görünmüyor`;
  return `${formatNumber(total)} oyun${shown < total ? `, ${unseen}` : ""}`;
}

export const action = movingAction(moveCategory);

export default function Categories({ loaderData: { categories } }: Route.ComponentProps) {
  const { dialogUrl } = useScreen();
  return (
    <Screen failure={MESSAGES.moveFailed} actions={<AddLink>Kategori Ekle</AddLink>}>
      <Card title="Sitedeki Sıra" isTitleHidden>
        <Note>Görünen oyunu olanlar sitede bu sırayla çıkar.</Note>
        <Rows>
          {categories.map(({ slug, name, is_hidden, total, shown }, index) => (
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
                  <Link to={screenUrl("games", { category: slug })}>{countText(total, shown)}</Link>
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
