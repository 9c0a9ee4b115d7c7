import { changeSite, getSite } from "~/features/settings/site.server";
import { SITE_FIELDS, SiteForm } from "~/features/settings/SiteForm";
import { failWith } from "~/lib/http/refusal.server";
import { settings } from "~/lib/runtime/settings.server";
import { Screen } from "~/ui/panel/Screen";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/site";

export const loader = async (args: Route.LoaderArgs) => {
  const hasOwnCountLimit = settings.COUNT_LIMIT !== undefined;
  const loadStored = async () => ({
    ...(await getSite().catch(failWith())),
    ...(hasOwnCountLimit && { dailyCeiling: undefined }),
  });
  return { state: await loadForm(args, SITE_FIELDS, loadStored), hasOwnCountLimit };
};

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
      <SiteForm {...loaderData} />
    </Screen>
  );
}
