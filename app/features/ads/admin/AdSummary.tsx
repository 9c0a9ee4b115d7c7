import type { ReactNode } from "react";
import { MarkBadge } from "~/features/links/mark";
import { Badge } from "~/ui/Badge";
import { useMixedContentWarning } from "~/ui/panel/panel";
import { Thumbnail } from "~/ui/Thumbnail";
import { AD_LABELS } from "../labels";
import styles from "./AdSummary.module.css";
import type { AdRow } from "./table.server";

/** An ad's picture and name, and whether and where it is showing. */
export function AdSummary({ ad, children }: { ad: AdRow; children?: ReactNode }) {
  const { label, tone, warnings, details } = ad.standing;
  const blocked = useMixedContentWarning()(ad.imageUrl);
  return (
    <div className={styles.summary}>
      <Thumbnail imageUrl={ad.imageUrl} />
      <div>
        <p>
          <span>{ad.name}</span> <Badge tone={tone}>{label}</Badge>
          {warnings.map((warning) => (
            <Badge key={warning} tone="warning">
              {warning}
            </Badge>
          ))}
          {ad.mark && <MarkBadge what="Resim" mark={ad.mark} />}
          {ad.targetMark && <MarkBadge what={AD_LABELS.href} mark={ad.targetMark} />}
          {blocked && <Badge tone="warning">http:// resim engellenir</Badge>}
        </p>
        <small>
          {children}
          <span>{details}</span>
        </small>
      </div>
    </div>
  );
}
