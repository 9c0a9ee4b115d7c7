import { data, useLocation } from "react-router";
import { countPresent } from "~/features/counts/visitors.server";
import { sumPictures } from "~/features/reports/ads.server";
import { groupsOf } from "~/features/reports/lists";
import { ListCard, WHOLE_SITE, WholeList } from "~/features/reports/ListCards";
import { getList } from "~/features/reports/lists.server";
import { getOverview } from "~/features/reports/overview.server";
import { PeriodPicker } from "~/features/reports/PeriodPicker";
import { PicturesCard } from "~/features/reports/ProofCards";
import { isOfSite, readFilter, type Report } from "~/features/reports/report";
import { getReportOrErrors } from "~/features/reports/report.server";
import { Totals } from "~/features/reports/Totals";
import { pathOf } from "~/lib/http/paths";
import { mayOpen, SCREENS } from "~/lib/http/screens";
import { changeSearch, oneOf, pageNumber, searchTerm } from "~/lib/http/search-params";
import { today } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { CardPairs, Note } from "~/ui/Card";
import { ICONS } from "~/ui/Icon";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { sessionContext } from "../shell/session.server";
import type { Route } from "./+types/reports";
import { remediesFor } from "./remedies.server";
import styles from "./reports.module.css";

const ROWS_IN_CARD = 5;
const ROWS_IN_PAGE = 30;

/** Only the lists whose tabs are open are read. */
async function loadFront(report: Report, tabs: string[]) {
  const { filter } = report;
  const cards = [];
  for (const group of groupsOf(report)) {
    const [name] = [...group.filter((name) => tabs.includes(name)), ...group];
    if (!name) continue;
    const wanted = { ...remediesFor(name, ROWS_IN_CARD, ROWS_IN_PAGE), isCompared: true };
    cards.push({ group, list: await getList(name, report, wanted) });
  }
  return {
    overview: await getOverview(report, { isCompared: true }),
    cards,
    pictures: filter.campaign && !filter.ad ? await sumPictures(filter.campaign, filter) : [],
  };
}

async function loadWholeList(report: Report, params: URLSearchParams) {
  const name = oneOf(groupsOf(report).flat(), params.get("list"));
  if (!name) return undefined;
  const term = searchTerm(params.get("q"));
  const wanted = { ...remediesFor(name, ROWS_IN_PAGE), page: pageNumber(params.get("page")), term };
  return { term, list: await getList(name, report, { ...wanted, isCompared: true }) };
}

export async function loader({ url, context }: Route.LoaderArgs) {
  const params = url.searchParams;
  const filter = readFilter(params);
  const { status, report, subject, errors } = await getReportOrErrors(filter);
  const whole = report && (await loadWholeList(report, params));
  const mayEdit = subject?.editAt && mayOpen(context.get(sessionContext).admin.role, subject.editAt);
  const loaded = {
    period: { range: { from: filter.from, to: filter.to }, today: today(), errors },
    present: isOfSite(filter) ? countPresent() : undefined,
    subject: subject && { ...subject, editAt: mayEdit ? subject.editAt : undefined },
    unknown: errors?.ad ?? errors?.campaign ?? errors?.only,
    whole,
    front: report && !whole ? await loadFront(report, params.get("tabs")?.split("-") ?? []) : undefined,
  };
  return data(loaded, { status });
}

type Loaded = Route.ComponentProps["loaderData"];

const NO_WHOLE_LIST = { list: "", q: "", page: "" };

/** What the report is narrowed to, and the way back from that or from a whole list. */
function Subject({ subject, unknown, whole }: Loaded) {
  const { url } = useScreen("");
  const search = changeSearch(useLocation().search, NO_WHOLE_LIST);
  if (!subject && !unknown && !whole) return null;
  const back = whole ? "Rapora Dön" : "Tüm Site";
  return (
    <div className={styles.subject}>
      <ButtonLink to={url(whole ? NO_WHOLE_LIST : WHOLE_SITE)} icon={ICONS.back} aria-label={back}>
        {!subject && back}
      </ButtonLink>
      {subject && (
        <h2>
          <small>{subject.noun}</small> <span>{subject.name}</span>
        </h2>
      )}
      {subject?.editAt && (
        <ButtonLink
          to={subject.editAt + (subject.editAt.startsWith(SCREENS.reports.path) ? search : "")}
          icon={ADMIN_ICONS.edit}
          preventScrollReset={false}
        >
          {PANEL_LABELS.edit}
        </ButtonLink>
      )}
    </div>
  );
}

function Front({ overview, cards, pictures }: NonNullable<Loaded["front"]>) {
  const tabs = cards.filter(({ group, list }) => list.name !== group[0]).map(({ list }) => list.name);
  return (
    <>
      <Totals overview={overview} />
      <CardPairs>
        {cards.map(({ group, list }) => (
          <ListCard
            key={group[0]}
            group={group}
            list={list}
            otherTabs={tabs.filter((name) => name !== list.name)}
          />
        ))}
      </CardPairs>
      <PicturesCard pictures={pictures} />
      <Note>
        <span>
          {overview.range.from === overview.today ? "Listelerdeki farklar gün bitince görünür. " : ""}
        </span>
        Günler İstanbul saatiyledir. Ziyaretçiler her gün yeniden sayılır.{" "}
        <a href={pathOf("countingRules")}>Nasıl Sayıyoruz?</a>
      </Note>
    </>
  );
}

export default function Reports({ loaderData }: Route.ComponentProps) {
  const { period, present, unknown, whole, front } = loaderData;
  const live = present && (
    <p className={styles.present}>
      {`Son ${present.minutes} dakikada ${formatNumber(present.count)}${present.mayBeMore ? "+" : ""} ziyaretçi`}
    </p>
  );
  return (
    <Screen actions={live}>
      <Subject {...loaderData} />
      <Alert>{unknown}</Alert>
      <PeriodPicker {...period} />
      {whole && <WholeList {...whole} />}
      {front && <Front {...front} />}
    </Screen>
  );
}
