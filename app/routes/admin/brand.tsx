import { BRAND_TITLE, BrandFields, readBrandForm } from "~/features/settings/BrandFields";
import { changeSite, getSite } from "~/features/settings/site.server";
import { SITE_WORDS } from "~/features/settings/SiteCard";
import { formOf } from "~/lib/input/form";
import { sendWithPicture } from "~/lib/input/pictures";
import { unlessAnswered } from "~/lib/http/refusal";
import { EditForm, FormMessages } from "~/ui/panel/EditForm";
import { SETTINGS_PATH, settingsUrl } from "~/ui/panel/panel";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import type { Route } from "./+types/brand";
import { panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";
import { redirectWithNotice } from "./notices.server";

const FAILED = "Kaydedilemedi";

/** The router's own header, as `redirectDocument` sets it. The colours and the icon come with the document. */
const RELOAD = { "X-Remix-Reload-Document": "true" };

export const loader = (args: Route.LoaderArgs) =>
  loadForm(args, readBrandForm, async () => readBrandForm(formOf(await getSite())), SETTINGS_PATH);

export const action = (args: Route.ActionArgs) =>
  editAction(args, {
    read: readBrandForm,
    picture: { field: "iconUrl", use: "icon" },
    alertFor: () => FAILED,
    async work({ changesTo }) {
      await changeSite(panelOf(args).actor, changesTo);
      return redirectWithNotice(
        args.context,
        settingsUrl(args.url.search),
        "Simge ve renk kaydedildi",
        RELOAD,
      );
    },
  });

export const clientAction = async ({ request, serverAction }: Route.ClientActionArgs) =>
  sendWithPicture(await request.clone().formData(), serverAction, FAILED);

export const shouldRevalidate = unlessAnswered;

export default function BrandDialog({ loaderData, actionData: outcome }: Route.ComponentProps) {
  const { values, formProps } = useTypedValues(loaderData, readBrandForm, outcome);
  const shown = { start: formProps.start, values, outcome };
  return (
    <EditForm title={BRAND_TITLE} submitLabel="Kaydet" {...formProps}>
      <FormMessages {...shown} words={SITE_WORDS} />
      <BrandFields {...shown} />
    </EditForm>
  );
}
