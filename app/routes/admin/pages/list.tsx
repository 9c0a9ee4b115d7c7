import { Link } from "react-router";
import { appearsAtOf, ScheduledBadge } from "~/features/items/schedule";
import { PAGE_LABELS } from "~/features/pages/page";
import { pagesTable } from "~/features/pages/pages.server";
import { failWith } from "~/lib/http/refusal.server";
import { pageNumber, searchTerm } from "~/lib/http/search-params";
import { formatInstant } from "~/lib/input/format";
import { Badge } from "~/ui/Badge";
import { Card, Note } from "~/ui/Card";
import { AddLink, ListSearch, PagedFooter, RowActions, RowLink, Rows, RowText } from "~/ui/panel/ListParts";
import { useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { EmptyMessage } from "~/ui/Table";
import type { Route } from "./+types/list";

export async function loader({ url: { searchParams } }: Route.LoaderArgs) {
  const term = searchTerm(searchParams.get("q"));
  const list = await pagesTable(term, pageNumber(searchParams.get("page"))).catch(failWith());
  const items = list.items.map((page) => ({ ...page, appearsAt: appearsAtOf(page) }));
  return { term, list: { ...list, items } };
}

export default function Pages({ loaderData: { term, list } }: Route.ComponentProps) {
  const { items, total } = list;
  const { dialogUrl } = useScreen();
  return (
    <Screen actions={<AddLink>Yazı Ekle</AddLink>}>
      <Card title="Liste" isTitleHidden>
        {(total > 0 || term) && (
          <ListSearch label="Yazılarda ara" placeholder="Başlığa göre ara..." term={term} />
        )}
        {total === 0 && (
          <EmptyMessage>
            {term
              ? "Buna uyan bir yazı yok"
              : 'Henüz yazı yok. "RTP nedir?" ya da "Reklam ver" gibi yazılarınızı buraya ekleyin.'}
          </EmptyMessage>
        )}
        <Rows>
          {items.map(({ _id, title, isHidden, appearsAt, inFooter, updatedAt }) => (
            <li key={_id}>
              <RowText>
                <Link to={dialogUrl(`edit/${_id}`)} preventScrollReset>
                  {title}
                </Link>{" "}
                {isHidden && <Badge>{PAGE_LABELS.isHidden}</Badge>} <ScheduledBadge appearsAt={appearsAt} />{" "}
                {inFooter && <Badge>{PAGE_LABELS.inFooter}</Badge>}
                <Note>{formatInstant(Date.parse(updatedAt))}</Note>
              </RowText>
              <RowActions
                name={title}
                editTo={dialogUrl(`edit/${_id}`)}
                deleteTo={dialogUrl(`delete/${_id}`)}
              >
                <RowLink action="share" name={title} to={dialogUrl(`share/${_id}`)} />
              </RowActions>
            </li>
          ))}
        </Rows>
        {total > 0 && <PagedFooter label="Yazı sayfaları" noun="yazı" paged={list} />}
      </Card>
    </Screen>
  );
}
