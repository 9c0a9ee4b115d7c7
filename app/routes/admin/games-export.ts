import { ReadableStream } from "node:stream/web";
import { exportGames } from "~/features/transfer/export.server";
import { csvDownload } from "~/lib/csv.server";
import { today } from "~/lib/days";

export const loader = () => csvDownload(`oyunlar-${today()}.csv`, ReadableStream.from(exportGames()));
