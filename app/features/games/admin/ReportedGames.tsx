import { Form, Link } from "react-router";
import { formatNumber } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { Alert } from "~/ui/Alert";
import { Badge } from "~/ui/Badge";
import { Button } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { useScreen } from "~/ui/panel/panel";
import { gameDialog } from "./game-form";
import { CLOSE_LABEL, HIDE_LABEL } from "./GamesTable";
import styles from "./ReportedGames.module.css";
import type { gamesOnPlainHttp } from "./table.server";

const CLEAR_LABEL = "Temizle";

export function ReportedGames({ games }: { games: { id: string; title: string; reports: number }[] }) {
  const { dialogUrl } = useScreen("games");
  const { url } = useScreen();
  if (games.length === 0) return null;
  return (
    <Card title="Açılmadığı Bildirilen Oyunlar">
      <Note>
        Adına dokunup oyunu deneyin. Açılıyorsa bildirimleri temizleyin. Açılmıyorsa geçici olarak kapatın:
        gizlenen oyunun sayfası kalkar, kapatılanınki Google’da kalır.
      </Note>
      <ul className={styles.list}>
        {games.map(({ id, title, reports }) => (
          <li key={id}>
            <p>
              <Link to={dialogUrl(gameDialog(id))} preventScrollReset>
                {title}
              </Link>
              <Badge tone="warning">{formatNumber(reports)} bildirim</Badge>
            </p>
            <Form method="post" action={url()} preventScrollReset replace>
              <input type="hidden" name="id" value={id} />
              <Button name="intent" value="close" aria-label={`${CLOSE_LABEL}: ${title}`}>
                {CLOSE_LABEL}
              </Button>
              <Button name="intent" value="hide" aria-label={`${HIDE_LABEL}: ${title}`}>
                {HIDE_LABEL}
              </Button>
              <Button name="intent" value="clearReports" aria-label={`${CLEAR_LABEL}: ${title}`}>
                {CLEAR_LABEL}
              </Button>
            </Form>
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** However they came in: by the dialog, the API or an import. */
export function BlockedGames({ total, games }: Awaited<ReturnType<typeof gamesOnPlainHttp>>) {
  const { dialogUrl } = useScreen("games");
  if (total === 0) return null;
  return (
    <Alert tone="warning">
      {MESSAGES.mixedContent} {formatNumber(total)} oyunda böyle bir adres var:{" "}
      {games.map(({ id, title }, index) => (
        <span key={id}>
          {index > 0 && <span>, </span>}
          <Link to={dialogUrl(gameDialog(id))} preventScrollReset>
            {title}
          </Link>
        </span>
      ))}
      {total > games.length && <span>…</span>}
    </Alert>
  );
}
