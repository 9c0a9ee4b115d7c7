import { Link } from "react-router";
import { AUDIENCE_LISTS, OTHER, type AudienceList } from "~/features/counts/audience";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { changeSearch } from "~/lib/http/search-params";
import { formatNumber, formatShare } from "~/lib/input/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Badge } from "~/ui/Badge";
import { ButtonLink } from "~/ui/Button";
import { CardPairs } from "~/ui/Card";
import { useScreen } from "~/ui/panel/panel";
import { AUDIENCE_LABELS, type Audience, type AudienceRow } from "./audience";
import { FigureCard } from "./ReportTables";
import styles from "./ReportView.module.css";

export const NICKNAME_TITLE = "Takma Ad Yap";

function Name({ row: { name, label, remedies = [], standing } }: { row: AudienceRow }) {
  const links = {
    pick: [
      "Katalogdan Ekle",
      `${SCREENS.games.path}/pick${changeSearch("", { search: name, filter: "notAdded" })}`,
    ],
    nickname: [NICKNAME_TITLE, useScreen().dialogUrl("nickname", { term: name })],
    redirect: ["Yönlendir", screenUrl("addresses", { address: name })],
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
            preventScrollReset={remedy === "nickname"}
          >
            {text}
          </Link>
        );
      })}
    </span>
  );
}

interface AudienceCardsProps {
  audience: Audience;
  csvOf(list: AudienceList): string;
}

export function AudienceCards({ audience, csvOf }: AudienceCardsProps) {
  function card(list: AudienceList) {
    const { title, headings } = AUDIENCE_LABELS[list];
    const isOfVisits = headings.length > 2;
    const rows = audience[list].map((row) => ({
      key: row.name,
      name: <Name row={row} />,
      figures: [
        formatNumber(row.count),
        ...(isOfVisits ? [formatNumber(row.players), formatShare(row.players, row.count)] : []),
      ],
      size: row.name === OTHER || row.remedies || row.standing ? 0 : row.count,
    }));
    return (
      <FigureCard
        key={list}
        label={title}
        headings={isOfVisits ? [...headings, "Oran"] : headings}
        rows={rows}
        download={
          <ButtonLink
            to={csvOf(list)}
            reloadDocument
            tone="quiet"
            icon={ADMIN_ICONS.download}
            aria-label={`Tümünü indir: ${title}`}
          />
        }
      />
    );
  }
  return <CardPairs>{AUDIENCE_LISTS.map(card)}</CardPairs>;
}
