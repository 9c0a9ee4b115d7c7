import { replace } from "react-router";
import { emptyTrash, listTrash } from "~/features/trash/trash.server";
import { readForm } from "~/lib/http/body.server";
import { textOf } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { refusingWith, unlessRefused } from "~/lib/http/refusal";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { TRASH_PATH } from "~/ui/panel/panel";
import type { Route } from "./+types/trash-empty";
import { panelAction } from "./action.server";
import { redirectWithNotice } from "./notices.server";
import { onlyOwners } from "./session.server";

const FAILED = "Çöp kutusu boşaltılamadı";

export const middleware: Route.MiddlewareFunction[] = [onlyOwners];

export async function loader() {
  const { total, latest } = await listTrash(1);
  if (total === 0) throw replace(TRASH_PATH);
  return { total, latest };
}

export const action = panelAction(FAILED, async ({ request, context, actor }) => {
  const count = await emptyTrash(actor, Number(textOf(await readForm(request), "upTo")) || Date.now());
  return redirectWithNotice(
    context,
    TRASH_PATH,
    count > 0 ? `${count} öğe kalıcı olarak silindi` : "Çöp kutusu zaten boşaltılmıştı",
  );
});

export const clientAction = refusingWith(FAILED);
export const shouldRevalidate = unlessRefused;

export default function EmptyTrash({ loaderData: { total, latest } }: Route.ComponentProps) {
  const question = `Çöp kutusundaki ${formatNumber(total)} öğe kalıcı olarak silinecek. Bu işlem geri alınamaz.`;
  return (
    <ConfirmDialog title="Çöpü Boşalt" question={question} confirmLabel="Kalıcı Olarak Sil" tone="danger">
      <input type="hidden" name="upTo" value={String(latest)} />
    </ConfirmDialog>
  );
}
