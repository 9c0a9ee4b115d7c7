import { DAILY_BACKUPS_KEPT, type Backup } from "~/features/backups/backup";
import { BUCKET_TITLE, MONTHLY_BACKUPS_KEPT } from "~/features/backups/bucket/bucket";
import { formatDay } from "~/lib/input/format";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Rows } from "~/ui/panel/ListParts";
import { useScreen } from "~/ui/panel/panel";
import { EmptyMessage } from "~/ui/Table";
import { BackupRow } from "./BackupRows";
import type { loadBucket } from "./bucket-cards.server";

function Backups({ backups }: { backups: Backup[] }) {
  return (
    <Rows>
      {backups.map((backup) => (
        <BackupRow key={backup.name} backup={backup} />
      ))}
    </Rows>
  );
}

export function BucketCards({ bucket }: { bucket: Awaited<ReturnType<typeof loadBucket>> }) {
  const { dialogUrl } = useScreen();
  const sent = bucket?.sent.map(({ key, ...backup }) => ({ ...backup, name: key })) ?? [];
  const own = sent.filter(({ isOwn }) => isOwn);
  const others = sent.filter(({ isOwn }) => !isOwn);
  const edit = (
    <ButtonLink to={dialogUrl("bucket")} tone={bucket ? "plain" : "primary"}>
      {bucket ? "Düzenle" : "Kova Bağla"}
    </ButtonLink>
  );
  return (
    <>
      <Card title={BUCKET_TITLE} actions={edit} isNarrow>
        <Alert tone="warning">{bucket?.fault}</Alert>
        <Note>
          {bucket
            ? `Her günün yedeği "${bucket.name}" kovasına gönderilir. Son ${DAILY_BACKUPS_KEPT} gün ve son ${MONTHLY_BACKUPS_KEPT} ayın ilk yedeği saklanır.`
            : "Sunucu kaybedilirse üzerindeki yedekler de gider. S3 uyumlu bir depolama servisinde bir kova (bucket) açıp bağlarsanız her günün yedeği oraya da gönderilir."}
        </Note>
        {own.length > 0 && <Backups backups={own} />}
        {own.length === 0 && bucket && !bucket.fault && (
          <EmptyMessage>Bu kurulum henüz yedek göndermedi. Sıradaki günlük yedek gönderilecek.</EmptyMessage>
        )}
      </Card>
      {[...new Set(others.map(({ folder }) => folder))].map((folder) => (
        <Card
          key={folder}
          title={`Önceki kurulum (${formatDay(folder.slice(0, "2026-03-09".length))})`}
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
