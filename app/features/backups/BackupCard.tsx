import { useSearchParams } from "react-router";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { BACKUP_PATH, CARD_ID, DAILY_BACKUPS_KEPT, FAILED_PARAM } from "./backup";

export function BackupCard() {
  const [params] = useSearchParams();
  return (
    <div id={CARD_ID}>
      <Card title="Yedek">
        <Alert>{params.has(FAILED_PARAM) && "Yedek hazırlanamadı. Biraz sonra tekrar deneyin."}</Alert>
        <p>
          Oyunlar, reklamlar, sayımlar, ayarlar ve yüklenen resimler tek bir dosyada. Site bu sırada açık
          kalır.
        </p>
        <div>
          <ButtonLink to={BACKUP_PATH} reloadDocument icon={ADMIN_ICONS.download}>
            Yedeği İndir
          </ButtonLink>
        </div>
        <Note>
          Sunucu her gün kendiliğinden yedek alır ve son {DAILY_BACKUPS_KEPT} yedeği saklar. Sunucu
          kaybedilirse onlar da gider: ara sıra bir yedek indirip kimseyle paylaşmadan saklayın.
        </Note>
      </Card>
    </div>
  );
}
