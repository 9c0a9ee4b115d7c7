import { useState } from "react";
import { useSearchParams } from "react-router";
import { formatInstant } from "~/lib/input/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { BACKUP_PATH, CARD_ID, DAILY_BACKUPS_KEPT, FAILED_PARAM } from "./backup";

export function BackupCard({ fault }: { fault?: { message: string; at: number } }) {
  // A download leaves the page as it is, and with it a message that the download has outdated.
  const [isRetried, setIsRetried] = useState(false);
  const hasFailed = useSearchParams()[0].has(FAILED_PARAM) && !isRetried;
  return (
    <Card title="Yedek" anchor={CARD_ID}>
      <Alert>
        {hasFailed && fault && `Yedek hazırlanamadı (${formatInstant(fault.at)}). ${fault.message}`}
      </Alert>
      <p>
        Oyunlar, reklamlar, sayımlar, ayarlar ve yüklenen resimler tek bir dosyada. Site bu sırada açık kalır.
      </p>
      <div>
        <ButtonLink
          to={BACKUP_PATH}
          reloadDocument
          onClick={() => setIsRetried(true)}
          icon={ADMIN_ICONS.download}
        >
          Yedeği İndir
        </ButtonLink>
      </div>
      <Note>
        Sunucu her gün kendiliğinden yedek alır ve son {DAILY_BACKUPS_KEPT} yedeği saklar. Sunucu kaybedilirse
        onlar da gider: ara sıra bir yedek indirip kimseyle paylaşmadan saklayın.
      </Note>
    </Card>
  );
}
