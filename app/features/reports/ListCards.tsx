// A report's lists in the panel: a few rows of each in a card with tabs, or one of them whole.
import { Link, useLocation } from "react-router";
import { DOWNLOADS, screenUrl } from "~/lib/http/screens";
import { changeSearch } from "~/lib/http/search-params";
import { formatNumber } from "~/lib/input/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Badge } from "~/ui/Badge";
import { ButtonLink } from "~/ui/Button";
import { BareCard, Card, Note } from "~/ui/Card";
import { ListSearch, PagedFooter } from "~/ui/panel/ListParts";
import { useScreen } from "~/ui/panel/panel";
import { EmptyMessage } from "~/ui/Table";
import { useHydrated } from "~/ui/use-browser-value";
import { LISTS, type ListName, type Row, type ShownList } from "./lists";
import styles from "./ListCards.module.css";
import { ListTable } from "./ListTable";

export const NICKNAME_TITLE = "Takma Ad Yap";

/** Clears what belongs to one report, and keeps the period. */
export const WHOLE_SITE = { ad: "", campaign: "", only: "", chart: "", list: "", q: "", page: "" };

function Name({ row: { key, label, leadsTo, remedies = [], standing } }: { row: Row }) {
  const { url, dialogUrl } = useScreen("");
  const games = useScreen("games");
  if (leadsTo)
    return (
      <Link to={url({ ...WHOLE_SITE, ...leadsTo })} className={styles.leading}>
        {label}
      </Link>
    );
  const links = {
    pick: ["Katalogdan Ekle", games.dialogUrl("pick", { search: key, filter: "notAdded", page: "" })],
    nickname: [NICKNAME_TITLE, dialogUrl("nickname", { term: key })],
    redirect: ["Yönlendir", screenUrl("addresses", { address: key })],
  };
  return (
    <span className={styles.remedies}>
      <span>{label}</span>
      {standing === "resolved" && <Badge tone="good">Artık bulunuyor</Badge>}
      {standing === "hidden" && <Badge>Gizli oyun</Badge>}
      {remedies.map((remedy) => {
        const [text, to = ""] = links[remedy];
        return (
          <Link
            key={remedy}
            to={to}
            aria-label={`${text}: ${label}`}
            preventScrollReset={remedy !== "redirect"}
          >
            {text}
          </Link>
        );
      })}
    </span>
  );
}

/** Only a whole list has a `term`. */
function Rows({ list, term }: { list: ShownList; term?: string }) {
  if (list.rows.length === 0 && !list.rest)
    return <EmptyMessage>{term ? "Aramaya uyan satır yok" : "Bu dönemde yok"}</EmptyMessage>;
  return <ListTable list={list} nameOf={(row) => <Name row={row} />} showsCompared={term !== undefined} />;
}

function Download({ list: { name, rows } }: { list: ShownList }) {
  const { search } = useLocation();
  if (name === "leftOut" || name === "reach" || rows.length === 0) return null;
  return (
    <ButtonLink
      to={DOWNLOADS.reportsCsv.path + changeSearch(search, { table: name })}
      reloadDocument
      tone="quiet"
      icon={ADMIN_ICONS.download}
      aria-label={`CSV İndir: ${LISTS[name].title}`}
    >
      CSV
    </ButtonLink>
  );
}

interface ListCardProps {
  group: ListName[];
  list: ShownList;
  /** The open tabs of the other cards. */
  otherTabs: ListName[];
}

export function ListCard({ group, list, otherTabs }: ListCardProps) {
  const { url } = useScreen("");
  const { title } = LISTS[list.name];
  // A browser without scripts loads the page anew, and has to come back to this card.
  const anchor = useHydrated() ? "" : `#${group[0]}`;
  return (
    <BareCard title={title} anchor={group[0]} isDense>
      <nav className={styles.tabs} aria-label={`${title} ve yanındaki listeler`}>
        {group.map((name) => (
          <Link
            key={name}
            to={url({ tabs: [...otherTabs, name].join("-") }) + anchor}
            aria-current={name === list.name || undefined}
            preventScrollReset
            replace
          >
            {LISTS[name].tab ?? LISTS[name].title}
          </Link>
        ))}
      </nav>
      <Rows list={list} />
      <footer className={styles.footer}>
        {list.paged.total > list.rows.length && (
          <ButtonLink to={url({ list: list.name, page: "" })} tone="quiet" preventScrollReset={false}>
            {`Tümü (${formatNumber(list.paged.total)})`}
          </ButtonLink>
        )}
        <Download list={list} />
      </footer>
    </BareCard>
  );
}

export function WholeList({ list, term }: { list: ShownList; term: string }) {
  const { title } = LISTS[list.name];
  return (
    <Card title={title} actions={!term && <Download list={list} />}>
      <ListSearch label={`Ara: ${title}`} placeholder="Listede ara..." term={term} />
      <Rows list={list} term={term} />
      {list.compared && <Note>{`Fark: ${list.compared.before} → ${list.compared.now}`}</Note>}
      <PagedFooter label={`${title} sayfaları`} noun="satır" paged={list.paged} />
    </Card>
  );
}
