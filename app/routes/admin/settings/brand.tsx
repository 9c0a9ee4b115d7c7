import { BRAND_FIELDS, BrandForm } from "~/features/settings/BrandForm";
import { changeSite, getSite } from "~/features/settings/site.server";
import { Screen } from "~/ui/panel/Screen";
import { editAction, loadForm } from "../shell/edit.server";
import { redirectWithNotice } from "../shell/notices.server";
import type { Route } from "./+types/brand";

/** The router's own header, as `redirectDocument` sets it. The colours and the icon come with the document. */
const RELOAD = { "X-Remix-Reload-Document": "true" };

export const loader = (args: Route.LoaderArgs) => loadForm(args, BRAND_FIELDS, getSite);

export const action = editAction(
  BRAND_FIELDS,
  async ({ context, actor, screen, changesTo }) => {
    await changeSite(actor, changesTo);
    return redirectWithNotice(context, screen.url(), "Simge ve renk kaydedildi", RELOAD);
  },
  { field: "iconUrl", use: "icon" },
);

export default function Brand({ loaderData }: Route.ComponentProps) {
  return (
    <Screen hasForm>
      <BrandForm state={loaderData} />
    </Screen>
  );
}
