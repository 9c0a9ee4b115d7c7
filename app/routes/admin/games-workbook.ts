import { exportWorkbook } from "~/features/transfer/export.server";
import { today } from "~/lib/input/days";
import { explain } from "~/lib/runtime/faults.server";
import { LIBRARY_PATH } from "~/ui/panel/panel";
import type { Route } from "./+types/games-workbook";
import { redirectWithNotice } from "./notices.server";

export async function loader({ context }: Route.LoaderArgs) {
  const headers = {
    "Content-Type": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "Content-Disposition": `attachment; filename="oyunlar-${today()}.xlsx"`,
  };
  return exportWorkbook().then(
    (bytes) => new Response(new Uint8Array(bytes), { headers }),
    (error: unknown) =>
      redirectWithNotice(context, LIBRARY_PATH, { text: explain(error).message, tone: "error" }),
  );
}
