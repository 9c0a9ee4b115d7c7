import { useState } from "react";
import { DAILY_BACKUPS_KEPT } from "~/features/backups/backup";
import { backupFaults } from "~/features/backups/backup.server";
import { DOWNLOADS, SCREENS } from "~/lib/http/screens";
import { formatInstant } from "~/lib/input/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Screen } from "~/ui/panel/Screen";
import type { Route } from "./+types/backup";

export const loader = () => ({ fault: backupFaults.download });

export default function Backup({ loaderData: { fault } }: Route.ComponentProps) {
  // A download leaves the page as it is, and with it a message that the download has outdated.
  const [isRetried, setIsRetried] = useState(false);
  return (
    <Screen>
      <Card title={SCREENS.backup.title} isNarrow>
        <Alert>
          {fault && !isRetried && `Yedek hazırlanamadı (${formatInstant(fault.at)}). ${fault.message}`}
        </Alert>
        <p>
          Oyunlar, reklamlar, sayımlar, ayarlar ve yüklenen resimler tek bir dosyada. Site bu sırada açık
          kalır.
        </p>
        <ButtonRow>
          <ButtonLink
            to={DOWNLOADS.backup.path}
            reloadDocument
            onClick={() => setIsRetried(true)}
            tone="primary"
            icon={ADMIN_ICONS.download}
          >
            Yedeği İndir
          </ButtonLink>
        </ButtonRow>
        <Note>
          Sunucu her gün kendiliğinden yedek alır ve son {DAILY_BACKUPS_KEPT} yedeği saklar. Sunucu
          kaybedilirse onlar da gider: ara sıra bir yedek indirip kimseyle paylaşmadan saklayın.
        </Note>
      </Card>
    </Screen>
  );
}
