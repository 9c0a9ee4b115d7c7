import { Link } from "react-router";
import { formatInstant, formatNumber, type FieldWords } from "~/lib/input/format";
import { Badge } from "~/ui/Badge";
import { FieldValue } from "~/ui/panel/FieldValue";
import { historyUrl, KIND_LABELS, type Action, type ItemKind, type Task } from "./history";
import type { HistoryPage } from "./history.server";
import styles from "./HistoryList.module.css";

type Entry = HistoryPage["entries"][number];

/** The labels of fields and tasks. The features that own them import history, so the route passes them in. */
export interface HistoryWords {
  fields: Record<ItemKind, FieldWords>;
  /** The labels of fields that every kind of item may record. */
  commonLabels: Record<string, string>;
  tasks: Record<Task, string>;
}

export const COMMAND_LABEL = "Komut satırı";

export const ACTION_WORDS: Record<Action, string> = {
  added: "eklendi",
  changed: "değiştirildi",
  deleted: "silindi",
  recovered: "çöp kutusundan geri alındı",
  purged: "kalıcı olarak silindi",
  restored: "geri yüklendi",
  "link created": "için reklamveren bağlantısı oluşturuldu",
  "link revoked": "için reklamveren bağlantısı iptal edildi",
  "password changed": "için şifre değiştirildi",
  "signed in": "ile panele giriş yapıldı",
  "second step added": "için iki adımlı giriş açıldı",
  "second step removed": "için iki adımlı giriş kaldırıldı",
  "recovery codes renewed": "için kurtarma kodları yenilendi",
};

interface ItemProps {
  item: Entry["items"][number];
  words: HistoryWords;
  isBrief: boolean;
}

function Item({ item, words, isBrief }: ItemProps) {
  const fieldWords = words.fields[item.kind as ItemKind];
  // A new item's empty fields are left out. In an entry with many items, all fields of a new item are.
  const fields = item.fields.filter(
    (field) => "from" in field || (field.to && String(field.to) !== "" && !isBrief),
  );
  return (
    <li>
      <p>
        <Badge>{KIND_LABELS[item.kind as ItemKind]}</Badge> <Link to={historyUrl(item.id)}>{item.name}</Link>{" "}
        {ACTION_WORDS[item.action as Action]}
      </p>
      {fields.length > 0 && (
        <dl>
          {fields.map((field) => (
            <div key={field.name}>
              <dt>{fieldWords.labels[field.name] ?? words.commonLabels[field.name]}</dt>
              <dd>
                {"from" in field && (
                  <div>
                    <del>
                      <FieldValue words={fieldWords} name={field.name} value={field.from} />
                    </del>{" "}
                    →{" "}
                  </div>
                )}
                <ins>
                  <FieldValue words={fieldWords} name={field.name} value={field.to} />
                </ins>
              </dd>
            </div>
          ))}
        </dl>
      )}
    </li>
  );
}

function summaryOf({ task, totals }: Entry, words: HistoryWords) {
  const counts = totals.map(
    ({ kind, action, count }) =>
      `${formatNumber(count)} ${KIND_LABELS[kind as ItemKind].toLowerCase()} ${ACTION_WORDS[action as Action]}`,
  );
  return [task && words.tasks[task as Task], counts.join(", ")].filter(Boolean).join(": ");
}

interface HistoryListProps {
  entries: Entry[];
  words: HistoryWords;
  /** The address that lists all of an entry's items. It is left out on that page itself. */
  urlOfEntry?(id: string): string;
}

export function HistoryList({ entries, words, urlOfEntry }: HistoryListProps) {
  return (
    <ol className={styles.entries}>
      {entries.map((entry) => (
        <li key={entry.id}>
          <p className={styles.who}>
            <strong>{entry.admin_name ?? COMMAND_LABEL}</strong>
            {entry.via === "api" && <Badge>API</Badge>}
            <time dateTime={new Date(entry.at).toISOString()}>{formatInstant(entry.at)}</time>
          </p>
          <div className={styles.what}>
            {(entry.task || entry.total > 1) && <strong>{summaryOf(entry, words)}</strong>}
            <ul>
              {entry.items.map((item) => (
                <Item key={item.seq} item={item} words={words} isBrief={entry.total > 1} />
              ))}
            </ul>
            {urlOfEntry && entry.total > entry.items.length && (
              <Link to={urlOfEntry(entry.id)} className={styles.all}>
                Tümünü Göster ({formatNumber(entry.total)})
              </Link>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
