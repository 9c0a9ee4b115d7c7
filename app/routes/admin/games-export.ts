import { exportGames } from "~/features/transfer/export.server";
import { csvDownload } from "~/lib/csv.server";
import { today } from "~/lib/days";

export const loader = async () => csvDownload(`oyunlar-${today()}.csv`, await exportGames());
