import { changeSite, getSite } from "~/features/settings/site.server";
import { SITE_FIELDS, SiteForm } from "~/features/settings/SiteForm";
import { failWith } from "~/lib/http/refusal.server";
import { Screen } from "~/ui/panel/Screen";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/site";

export const loader = (args: Route.LoaderArgs) =>
  loadForm(args, SITE_FIELDS, () => getSite().catch(failWith()));

export const action = editAction(
  SITE_FIELDS,
  async (sent) => {
    await changeSite(sent.actor, sent.changesTo);
    return sent.toScreen("Ayarlar kaydedildi");
  },
  { field: "logoUrl", use: "logo" },
);

export default function Site({ loaderData }: Route.ComponentProps) {
  return (
    <Screen hasForm>
      <SiteForm state={loaderData} />
    </Screen>
  );
}
