import { useContext, useState } from "react";
import {
  DAILY_BACKUPS_KEPT,
  isDeletable,
  reasonFor,
  REPLACED_KEPT,
  REPLACED_WAITS,
  titleOf,
} from "~/features/backups/backup";
import { backupFaults } from "~/features/backups/backup.server";
import { listLocal } from "~/features/backups/local.server";
import { JobLink } from "~/features/jobs/JobDialog";
import { DOWNLOADS } from "~/lib/http/screens";
import { formatInstant } from "~/lib/input/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { RowLink, Rows } from "~/ui/panel/ListParts";
import { PanelContext, useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { jobUnderWay } from "../games/table-actions.server";
import { sessionContext } from "../shell/session.server";
import type { Route } from "./+types/list";
import { BackupRow } from "./BackupRows";
import { loadBucket } from "./bucket-cards.server";
import { BucketCards } from "./BucketCards";

export const loader = async ({ context }: Route.LoaderArgs) => ({
  faults: backupFaults,
  // `faults` says why the folder can't be read.
  kept: await listLocal().catch(() => []),
  bucket: await loadBucket(),
  job: jobUnderWay(context.get(sessionContext)),
});

export default function BackupList({ loaderData: { faults, kept, bucket, job } }: Route.ComponentProps) {
  const { dialogUrl } = useScreen();
  const { hasSecondStep } = useContext(PanelContext);
  // A download leaves the page as it is, and with it a message that is out of date by then.
  const [isRetried, setIsRetried] = useState(false);
  return (
    <Screen>
      {job && <JobLink job={job} />}
      <BucketCards bucket={bucket} />
      <Card title="Sunucudaki Yedekler" isNarrow>
        <Alert>
          {faults.download &&
            !isRetried &&
            `Yedek hazırlanamadı (${formatInstant(faults.download.at)}). ${faults.download.message}`}
        </Alert>
        <Alert tone="warning">{faults.daily && `Günlük yedek alınamadı. ${faults.daily.message}`}</Alert>
        <Alert tone="warning">{faults.replaced && `${REPLACED_WAITS} ${faults.replaced.message}`}</Alert>
        <Note>
          Sunucu her gün tüm sitenin yedeğini alır ve son {DAILY_BACKUPS_KEPT} tanesini saklar. Geri
          yüklemeden önceki haller {REPLACED_KEPT.days} gün saklanır; son {REPLACED_KEPT.latest} tanesi siz
          silene kadar kalır.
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
        <Rows>
          {kept.map((backup) => (
            <BackupRow key={backup.name} backup={backup} reason={reasonFor(backup.name)}>
              {isDeletable(backup.name) && (
                <RowLink
                  action="delete"
                  name={titleOf(backup)}
                  to={dialogUrl("delete", { name: backup.name })}
                />
              )}
            </BackupRow>
          ))}
        </Rows>
      </Card>
    </Screen>
  );
}
