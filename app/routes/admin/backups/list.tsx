import { useContext, useState } from "react";
import { DAILY_BACKUPS_KEPT, describeBackup, describeFile, RESTORE_LABEL } from "~/features/backups/backup";
import { backupFaults } from "~/features/backups/backup.server";
import { BUCKET_TITLE, MONTHLY_BACKUPS_KEPT } from "~/features/backups/bucket/bucket";
import { listSent } from "~/features/backups/bucket/offsite.server";
import { getBucket } from "~/features/backups/bucket/settings.server";
import { listKept } from "~/features/backups/live-restore.server";
import { JobLink } from "~/features/jobs/JobDialog";
import { DOWNLOADS } from "~/lib/http/screens";
import { formatDay, formatInstant } from "~/lib/input/format";
import { reportNonDatabaseError } from "~/lib/runtime/faults.server";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Rows, RowText } from "~/ui/panel/ListParts";
import { PanelContext, useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { EmptyMessage } from "~/ui/Table";
import { jobUnderWay } from "../games/table-actions.server";
import type { Route } from "./+types/list";

/** Short, because the rest of the screen is needed most when the bucket doesn't respond. */
const LIST_TIMEOUT_MS = 4000;

async function loadBucket() {
  const bucket = await getBucket();
  if (!bucket) return undefined;
  const shown = { name: bucket.bucketName, sent: [], fault: backupFaults.bucket?.message };
  return listSent(AbortSignal.timeout(LIST_TIMEOUT_MS)).then(
    (sent) => ({ ...shown, sent }),
    (error: unknown) => ({ ...shown, fault: `${reportNonDatabaseError(error).message}.` }),
  );
}

export const loader = async () => ({
  faults: backupFaults,
  // `faults` says why the folder can't be read.
  kept: await listKept().catch(() => []),
  bucket: await loadBucket(),
  job: jobUnderWay(),
});

function Backups({ backups }: { backups: { name: string; size: number; at: number }[] }) {
  const { dialogUrl } = useScreen();
  return (
    <Rows>
      {backups.map(({ name, size, at }) => (
        <li key={name}>
          <RowText>
            <span>{describeBackup(name)}</span>
            <Note>{describeFile({ at, size })}</Note>
          </RowText>
          <ButtonLink
            to={dialogUrl("restore", { name })}
            aria-label={`${RESTORE_LABEL}: ${describeBackup(name)}`}
          >
            {RESTORE_LABEL}
          </ButtonLink>
        </li>
      ))}
    </Rows>
  );
}

function Bucket({ bucket }: Pick<Route.ComponentProps["loaderData"], "bucket">) {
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

export default function BackupList({ loaderData: { faults, kept, bucket, job } }: Route.ComponentProps) {
  const { dialogUrl } = useScreen();
  const { hasSecondStep } = useContext(PanelContext);
  // A download leaves the page as it is, and with it a message that is out of date by then.
  const [isRetried, setIsRetried] = useState(false);
  return (
    <Screen>
      {job && <JobLink job={job} />}
      <Bucket bucket={bucket} />
      <Card title="Sunucudaki yedekler" isNarrow>
        <Alert>
          {faults.download &&
            !isRetried &&
            `Yedek hazırlanamadı (${formatInstant(faults.download.at)}). ${faults.download.message}`}
        </Alert>
        <Alert tone="warning">{faults.daily && `Günlük yedek alınamadı. ${faults.daily.message}`}</Alert>
        <Note>
          Bir yedekte oyunlar, reklamlar, sayımlar, ayarlar ve yüklenen resimler vardır. Sunucu her gün yedek
          alır ve son {DAILY_BACKUPS_KEPT} tanesini saklar.
        </Note>
        <ButtonRow>
          <ButtonLink
            to={hasSecondStep ? dialogUrl("download") : DOWNLOADS.backup.path}
            reloadDocument={!hasSecondStep}
            onClick={() => setIsRetried(true)}
            icon={ADMIN_ICONS.download}
          >
            Yedeği İndir
          </ButtonLink>
          <ButtonLink to={dialogUrl("upload")} icon={ADMIN_ICONS.undo}>
            Dosyadan Geri Yükle
          </ButtonLink>
        </ButtonRow>
        <Backups backups={kept} />
      </Card>
    </Screen>
  );
}
