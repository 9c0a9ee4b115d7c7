import { formatLira } from "~/features/ads/campaigns/campaign";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { formatChange, formatHour, formatNumber } from "~/lib/input/format";
import { StatCards } from "~/ui/Card";
import type { LatestFigures } from "./latest-days.server";

export function LatestDays({ today, yesterday, sameHours, dayBefore, month, lira }: LatestFigures) {
  return (
    <StatCards
      stats={[
        {
          label: "Bugünkü Ziyaretçi",
          value: formatNumber(today),
          to: screenUrl("reports", { range: "today" }),
          note:
            sameHours &&
            `${formatHour(0)}–${formatHour(sameHours.until)} ${formatChange(sameHours.now, sameHours.before)}\n` +
              `Bugün ${formatNumber(sameHours.now)}, dün ${formatNumber(sameHours.before)}`,
        },
        {
          label: "Dünkü Ziyaretçi",
          value: formatNumber(yesterday),
          to: screenUrl("reports", { range: "yesterday" }),
          note:
            dayBefore === undefined
              ? undefined
              : `Tüm gün ${formatChange(yesterday, dayBefore)}\nÖnceki gün ${formatNumber(dayBefore)}`,
        },
        { label: "Bu Ayın Kazancı", value: formatLira(lira), to: `${SCREENS.campaigns.path}/month/${month}` },
      ]}
    />
  );
}
