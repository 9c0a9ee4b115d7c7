import { Form, Link } from "react-router";
import { CLOSE_LABEL, HIDE_LABEL } from "~/features/games/admin/GamesTable";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { useScreen } from "~/ui/panel/panel";
import styles from "./AttentionCard.module.css";
import { ATTENTION_TITLE, describeSnooze, SNOOZED_TITLE, type Concern, type SnoozedConcern } from "./concern";

export const SNOOZE_INTENT = "putOff";

/** The rest are folded, or the dashboard itself would be screens away. */
const OPEN_LINES = 6;

function Lines({ concerns }: { concerns: Concern[] }) {
  const { url } = useScreen();
  return (
    <ul className={styles.list}>
      {concerns.map(({ key, level, text, to, game }) => {
        const remedies = {
          close: CLOSE_LABEL,
          hide: HIDE_LABEL,
          ...(game?.isReported && { clearReports: "Bildirimleri Sil" }),
        };
        return (
          <li key={key} data-level={level}>
            <Form method="post" action={url()} preventScrollReset replace>
              <input type="hidden" name="concern" value={key} />
              <p>{to ? <Link to={to}>{text}</Link> : text}</p>
              {game && (
                <div className={styles.remedies}>
                  <input type="hidden" name="id" value={game.id} />
                  {Object.entries(remedies).map(([intent, label]) => (
                    <Button key={intent} name="intent" value={intent} aria-label={`${label}: ${game.title}`}>
                      {label}
                    </Button>
                  ))}
                </div>
              )}
              <Button
                name="intent"
                value={SNOOZE_INTENT}
                tone="quiet"
                icon={ADMIN_ICONS.clock}
                aria-label={`Bir hafta ertele: ${text}`}
              >
                Ertele
              </Button>
            </Form>
          </li>
        );
      })}
    </ul>
  );
}

function SnoozedLines({ snoozed }: { snoozed: SnoozedConcern[] }) {
  const { url } = useScreen();
  return (
    <ul className={`${styles.list} ${styles.snoozed}`}>
      {snoozed.map(({ key, level, text, to, snooze }) => (
        <li key={key} data-level={level}>
          <Form method="post" action={url()} preventScrollReset replace>
            <input type="hidden" name="concern" value={key} />
            <input type="hidden" name="undo" value="1" />
            <p>
              {to ? <Link to={to}>{text}</Link> : <span>{text}</span>} <small>{describeSnooze(snooze)}</small>
            </p>
            <div className={styles.remedies}>
              <Button name="intent" value={SNOOZE_INTENT} aria-label={`Geri Getir: ${text}`}>
                Geri Getir
              </Button>
            </div>
          </Form>
        </li>
      ))}
    </ul>
  );
}

export function AttentionCard({ concerns, snoozed }: { concerns: Concern[]; snoozed: SnoozedConcern[] }) {
  if (concerns.length + snoozed.length === 0) return null;
  return (
    <Card title={ATTENTION_TITLE}>
      {concerns.length > 0 && <Lines concerns={concerns.slice(0, OPEN_LINES)} />}
      {concerns.length > OPEN_LINES && (
        <details className={styles.more}>
          <summary>{`${concerns.length - OPEN_LINES} uyarı daha`}</summary>
          <Lines concerns={concerns.slice(OPEN_LINES)} />
        </details>
      )}
      {snoozed.length > 0 && (
        <details className={styles.more}>
          <summary>{`${SNOOZED_TITLE} (${snoozed.length})`}</summary>
          <SnoozedLines snoozed={snoozed} />
        </details>
      )}
    </Card>
  );
}
