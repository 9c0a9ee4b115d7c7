import { emptyTrash } from "~/features/trash/purge.server";
import { measureTrash } from "~/features/trash/trash.server";
import { textOf } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/empty";

export async function loader(args: Route.LoaderArgs) {
  const { actor, toScreen } = panelOf(args);
  const { total, latest } = await measureTrash(actor);
  if (total === 0) throw toScreen();
  return { total, latest };
}

export const action = panelAction(async ({ form, actor, toScreen }) => {
  const count = await emptyTrash(actor, Number(textOf(form, "upTo")) || Date.now());
  const notice =
    count > 0 ? `${formatNumber(count)} öğe kalıcı olarak silindi` : "Çöp kutusu zaten boşaltılmıştı";
  return toScreen(notice, { q: "", page: "" });
});

export default function EmptyTrash({ loaderData: { total, latest } }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title="Çöp Kutusunu Boşalt"
      question={`Çöp kutusundaki ${formatNumber(total)} öğenin tümü kalıcı olarak silinecek. Bu işlem geri alınamaz.`}
      submitLabel="Kalıcı Olarak Sil"
      tone="danger"
      failure="Çöp kutusu boşaltılamadı"
    >
      <input type="hidden" name="upTo" value={String(latest)} />
    </ConfirmDialog>
  );
}
