import { useEffect } from "react";
import { useFetcher, useOutlet, useRevalidator } from "react-router";
import { DAILY_BACKUPS_KEPT, describeBackup, type Backup } from "~/features/backups/backup";
import {
  BUCKET_TITLE,
  LATEST_BACKUPS_KEPT,
  MONTHLY_BACKUPS_KEPT,
  SEND_LABEL,
} from "~/features/backups/bucket/bucket";
import { formatDay } from "~/lib/input/format";
import { Alert } from "~/ui/Alert";
import { ButtonLink, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Rows } from "~/ui/panel/ListParts";
import { useScreen } from "~/ui/panel/panel";
import { BackupRow } from "./BackupRows";
import type { loadBucket } from "./bucket-cards.server";

type Bucket = Awaited<ReturnType<typeof loadBucket>>;

const POLL_EVERY_MS = 1000;
/** Each of these lists the bucket, and services count such calls. */
const REFRESH_WITHOUT_SCRIPT_S = 5;

/** Has the screen loaded again when sending ends. It waits under a dialog, where something may be being typed. */
function Sending() {
  const isPaused = useOutlet() !== null;
  const statusUrl = useScreen().dialogUrl("send");
  const { revalidate } = useRevalidator();
  const { data: polled, load } = useFetcher<{ isSending: boolean }>();

  useEffect(() => {
    if (isPaused) return;
    if (polled?.isSending === false) void revalidate();
    const timer = setTimeout(() => void load(statusUrl), POLL_EVERY_MS);
    return () => clearTimeout(timer);
  }, [polled, isPaused, load, revalidate, statusUrl]);

  return (
    <>
      <p role="status">
        <strong>Yedek uzak depoya gönderiliyor...</strong> Büyük bir sitede birkaç dakika sürer. Sayfayı
        kapatabilirsiniz; sonuç burada görünecek.
      </p>
      {!isPaused && (
        <noscript>
          <meta httpEquiv="refresh" content={String(REFRESH_WITHOUT_SCRIPT_S)} />
        </noscript>
      )}
    </>
  );
}

function Status({ bucket }: { bucket: NonNullable<Bucket> }) {
  const { dialogUrl } = useScreen();
  const { isUntouched, isSending, fault, arrived, pruneFault } = bucket;
  if (isSending) return <Sending />;
  return (
    <>
      <Alert tone="warning">{fault}</Alert>
      <Alert tone="success">
        {!fault && arrived && `${describeBackup(arrived)} depoya ulaştı ve geri okunarak doğrulandı.`}
      </Alert>
      <Alert tone="warning">{!fault && pruneFault && `Eski yedekler silinemedi. ${pruneFault}`}</Alert>
      {!fault && !arrived && !isUntouched && <p>Sıradaki yedek kendiliğinden gönderilecek.</p>}
      {isUntouched ? (
        <p>
          Bu site kurulduğu günkü gibi olduğu için yedeği gönderilmiyor. Oyunlarında, yazılarında,
          reklamlarında ya da site ayarlarında bir değişiklik yapınca gönderilir.
        </p>
      ) : (
        <ButtonRow>
          <ButtonLink to={dialogUrl("send")}>{SEND_LABEL}</ButtonLink>
        </ButtonRow>
      )}
    </>
  );
}

function Backups({ backups }: { backups: Backup[] }) {
  return (
    <Rows>
      {backups.map((backup) => (
        <BackupRow key={backup.name} backup={backup} />
      ))}
    </Rows>
  );
}

export function BucketCards({ bucket }: { bucket: Bucket }) {
  const { dialogUrl } = useScreen();
  const sent = bucket?.sent ?? [];
  const own = sent.filter(({ isOwn }) => isOwn);
  const others = sent.filter(({ isOwn }) => !isOwn);
  const edit = (
    <ButtonLink to={dialogUrl("bucket")} tone={bucket ? "plain" : "primary"}>
      {bucket ? "Düzenle" : "Uzak Depo Bağla"}
    </ButtonLink>
  );
  return (
    <>
      <Card title={BUCKET_TITLE} actions={edit} isNarrow>
        <Note>
          {bucket
            ? `Her gün "${bucket.name}" deposuna bir yedek gönderilir. En yeni ${LATEST_BACKUPS_KEPT} yedek ile son ${DAILY_BACKUPS_KEPT} günün ve son ${MONTHLY_BACKUPS_KEPT} ayın ilk yedekleri saklanır.`
            : "Sunucu giderse yedekleri de gider. Başka bir firmadan depo kiralayıp bağlayın; her günün yedeği oraya da gönderilir."}
        </Note>
        {bucket && <Status bucket={bucket} />}
        {own.length > 0 && <Backups backups={own} />}
      </Card>
      {[...new Set(others.map(({ folder }) => folder))].map((folder) => (
        <Card
          key={folder}
          title={`Önceki Kurulum (${formatDay(folder.slice(0, "2026-03-09".length))})`}
          isNarrow
          actions={
            <ButtonLink to={dialogUrl("adopt", { folder })} tone="quiet">
              Devral
            </ButtonLink>
          }
        >
          <Note>
            Bu yedekler başka bir sunucudan ya da bu sitenin geri yüklemeden önceki halinden kaldı. Siz
            devralmadıkça silinmezler.
          </Note>
          <Backups backups={others.filter((backup) => backup.folder === folder)} />
        </Card>
      ))}
    </>
  );
}
