import { Link } from "react-router";
import { campaignUrl, renewalUrl } from "~/lib/http/screens";
import { formatNumber } from "~/lib/input/format";
import { formatRange, rangeOf } from "~/lib/input/range";
import { Badge } from "~/ui/Badge";
import { ButtonLink } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { DEAL_LABELS, dealOf, formatLira, formatSlots, RENEW_LABEL } from "./campaign";
import { ProgressBar } from "./GoalBar";
import type { CampaignRow } from "./progress.server";
import styles from "./Campaigns.module.css";

/** What a campaign has delivered, what is due by now, and the likely result. */
export function Delivery({ campaign }: { campaign: CampaignRow }) {
  const { impressions, due, pace, likelyEnd, status } = campaign;
  const notes = [
    pace && status !== "ended" && `Şu ana dek gereken ${formatNumber(due)}`,
    likelyEnd !== undefined && `Tahmini sonuç ${formatNumber(likelyEnd)} gösterim`,
    dealOf(campaign) === "rest" && DEAL_LABELS.rest,
  ];
  return (
    <div className={styles.delivery}>
      <ProgressBar {...campaign} />
      {dealOf(campaign) === "rest" && (
        <p>
          <strong>{formatNumber(impressions)}</strong> gösterim
        </p>
      )}
      <div className={styles.notes}>
        {pace && <Badge tone={pace.tone}>{pace.label}</Badge>}
        <Note>{notes.filter(Boolean).join(" · ")}</Note>
      </div>
    </div>
  );
}

export function CampaignList({ rows }: { rows: CampaignRow[] }) {
  return (
    <ul className={styles.list}>
      {rows.map((campaign) => (
        <li key={campaign._id}>
          <div className={styles.naming}>
            <div>
              <div className={styles.notes}>
                <Link to={campaignUrl(campaign._id)}>{campaign.name}</Link>
                <Badge tone={campaign.standing.tone}>{campaign.standing.label}</Badge>
                {campaign.emptySlots.length > 0 && !campaign.blocker && (
                  <Badge tone="warning">Reklamı eksik</Badge>
                )}
              </div>
              <Note>
                {[
                  campaign.advertiser,
                  formatRange(rangeOf(campaign)),
                  campaign.price !== null && formatLira(campaign.price).replace(" ", "\u00a0"),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </Note>
              <Note>{formatSlots(campaign.slots)}</Note>
              {campaign.blocker && <p className={styles.blocker}>{campaign.blocker}</p>}
            </div>
            {campaign.awaitsRenewal && (
              <ButtonLink
                to={renewalUrl(campaign._id)}
                preventScrollReset={false}
                aria-label={`${RENEW_LABEL}: ${campaign.name}`}
              >
                {RENEW_LABEL}
              </ButtonLink>
            )}
          </div>
          <Delivery campaign={campaign} />
        </li>
      ))}
    </ul>
  );
}
