import { exportWorkbook } from "~/features/transfer/export.server";
import { today } from "~/lib/input/days";
import { explain } from "~/lib/runtime/faults.server";
import { DOWNLOADS } from "~/lib/http/screens";
import type { Route } from "./+types/workbook";
import { redirectWithNotice } from "../shell/notices.server";

export async function loader({ context }: Route.LoaderArgs) {
  const headers = {
    "Content-Type": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "Content-Disposition": `attachment; filename="oyunlar-${today()}.xlsx"`,
  };
  return exportWorkbook().then(
    (bytes) => new Response(new Uint8Array(bytes), { headers }),
    (error: unknown) =>
      redirectWithNotice(context, DOWNLOADS.gamesWorkbook.screen.path, {
        text: explain(error).message,
        tone: "error",
      }),
  );
}
