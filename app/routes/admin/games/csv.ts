import { ReadableStream } from "node:stream/web";
import { exportGames } from "~/features/transfer/export.server";
import { csvDownload } from "~/lib/input/csv.server";
import { today } from "~/lib/input/days";

export const loader = () => csvDownload(`oyunlar-${today()}.csv`, ReadableStream.from(exportGames()));
