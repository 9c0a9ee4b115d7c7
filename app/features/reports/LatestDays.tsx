import { formatLira } from "~/features/ads/campaigns/campaign";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { formatHour, formatNumber } from "~/lib/input/format";
import { StatCards } from "~/ui/Card";
import { formatChange } from "./comparison";
import type { LatestFigures } from "./latest-days.server";

export function LatestDays({ today, yesterday, month, lira }: LatestFigures) {
  return (
    <StatCards
      stats={[
        {
          label: "Bugünkü Ziyaretçi",
          value: formatNumber(today.count),
          to: screenUrl("reports", { range: "today" }),
          note:
            today.compared &&
            `${formatHour(0)}–${formatHour(today.hourNow ?? 0)} ${formatChange(today.compared)}\n` +
              `Bugün ${formatNumber(today.compared.now ?? 0)}, dün ${formatNumber(today.compared.before ?? 0)}`,
        },
        {
          label: "Dünkü Ziyaretçi",
          value: formatNumber(yesterday.count),
          to: screenUrl("reports", { range: "yesterday" }),
          note:
            yesterday.compared &&
            `Tüm gün ${formatChange(yesterday.compared)}\nÖnceki gün ${formatNumber(yesterday.compared.before ?? 0)}`,
        },
        { label: "Bu Ayın Kazancı", value: formatLira(lira), to: `${SCREENS.campaigns.path}/month/${month}` },
      ]}
    />
  );
}
