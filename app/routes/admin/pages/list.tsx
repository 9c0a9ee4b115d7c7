import { Link } from "react-router";
import { PAGE_LABELS } from "~/features/pages/page";
import { pagesTable } from "~/features/pages/pages.server";
import { pathOf } from "~/lib/http/paths";
import { failWith } from "~/lib/http/refusal.server";
import { pageNumber, searchTerm } from "~/lib/http/search-params";
import { formatInstant } from "~/lib/input/format";
import { Badge } from "~/ui/Badge";
import { Card, Note } from "~/ui/Card";
import { AddLink, ListSearch, PagedFooter, RowActions, Rows, RowText } from "~/ui/panel/ListParts";
import { useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { EmptyMessage } from "~/ui/Table";
import type { Route } from "./+types/list";

export async function loader({ url: { searchParams } }: Route.LoaderArgs) {
  const term = searchTerm(searchParams.get("q"));
  return { term, list: await pagesTable(term, pageNumber(searchParams.get("page"))).catch(failWith()) };
}

export default function Pages({ loaderData: { term, list } }: Route.ComponentProps) {
  const { items, total } = list;
  const { dialogUrl } = useScreen();
  return (
    <Screen>
      <Card title="Liste" actions={<AddLink>Yazı Ekle</AddLink>}>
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
          {items.map(({ _id, title, isHidden, inFooter, updatedAt }) => (
            <li key={_id}>
              <RowText>
                <Link to={dialogUrl(`edit/${_id}`)} preventScrollReset>
                  {title}
                </Link>{" "}
                {isHidden && <Badge>{PAGE_LABELS.isHidden}</Badge>}{" "}
                {inFooter && <Badge>{PAGE_LABELS.inFooter}</Badge>}
                <Note>
                  {!isHidden && (
                    <>
                      <a href={pathOf("page", _id)} target="_blank" aria-label={`Sitede gör: ${title}`}>
                        Sitede gör
                      </a>
                      {" · "}
                    </>
                  )}
                  <span>{formatInstant(Date.parse(updatedAt))}</span>
                </Note>
              </RowText>
              <RowActions
                name={title}
                editTo={dialogUrl(`edit/${_id}`)}
                deleteTo={dialogUrl(`delete/${_id}`)}
              />
            </li>
          ))}
        </Rows>
        {total > 0 && <PagedFooter label="Yazı sayfaları" noun="yazı" paged={list} />}
      </Card>
    </Screen>
  );
}
