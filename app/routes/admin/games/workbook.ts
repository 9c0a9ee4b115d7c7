import { today } from "~/lib/input/days";

export async function loader() {
  const headers = {
    "Content-Type": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "Content-Disposition": `attachment; filename="oyunlar-${today()}.xlsx"`,
  };
  const { writeWorkbook } = await import("~/features/transfer/write-workbook.server");
  return new Response(await writeWorkbook(), { headers });
}
