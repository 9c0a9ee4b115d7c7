import { Outlet } from "react-router";
import { getStats } from "~/features/counts/stats.server";
import { panelMeta } from "~/features/panel/paths";
import { formatNumber } from "~/lib/format";
import { StatCards } from "~/ui/Card";
import { Screen } from "~/ui/Panel";
import type { Route } from "./+types/dashboard";

export const meta = () => panelMeta("Dashboard");

export const loader = async () => ({ stats: await getStats() });

export default function Dashboard({ loaderData: { stats } }: Route.ComponentProps) {
  return (
    <Screen title="Dashboard">
      <StatCards stats={[{ label: "Toplam Oyun", value: formatNumber(stats.totalGames) }]} />
      <Outlet />
    </Screen>
  );
}
