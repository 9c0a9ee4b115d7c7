import { storeMilestone } from "~/features/settings/milestones.server";
import { changeSite } from "~/features/settings/site.server";
import { oneOf } from "~/lib/http/search-params";
import { textOf } from "~/lib/input/form";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";
import { panelAction } from "../shell/action.server";

/** The steps of the launch list that the operator ticks by hand. */
export const action = panelAction(async ({ form, actor, toScreen }) => {
  const wideWindows = textOf(form, "wideWindows");
  if (wideWindows) {
    await changeSite(actor, () => ({ wideWindows }));
    await storeMilestone("wideWindowsChosen");
    return toScreen("Seçiminiz kaydedildi. Ayarlar’dan değiştirebilirsiniz.");
  }
  const milestone = oneOf(["permissionGiven", "sitemapSent", "listDismissed"], textOf(form, "milestone"));
  if (milestone) await storeMilestone(milestone);
  return toScreen();
});

export default function DismissLaunchList() {
  return (
    <ConfirmDialog
      title="Açılış Listesini Kaldır"
      question="Liste, bitmemiş adımlarıyla birlikte kaldırılır ve bir daha gösterilmez. Emin misiniz?"
      submitLabel={PANEL_LABELS.remove}
      tone="danger"
      failure="Kaydedilemedi"
    >
      <input type="hidden" name="milestone" value="listDismissed" />
    </ConfirmDialog>
  );
}
