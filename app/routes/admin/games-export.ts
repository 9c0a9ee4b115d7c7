import { exportGames } from "~/features/transfer/export.server";
import { csvDownload } from "~/lib/csv.server";
import { dayOf } from "~/lib/days";

export const loader = async () => csvDownload(`oyunlar-${dayOf(Date.now())}.csv`, await exportGames());
