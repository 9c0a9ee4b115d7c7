import { changePassword } from "~/features/admins/admins.server";
import { PASSWORD_FIELDS, PasswordForm } from "~/features/admins/PasswordForm";
import { startSession } from "~/features/admins/sessions.server";
import { BackupCard } from "~/features/backups/BackupCard";
import { getSite, updateSite } from "~/features/settings/site.server";
import { SiteForm, type TypedSite } from "~/features/settings/SiteForm";
import { callerContext } from "~/lib/caller.server";
import { isChecked, textOf, textsOf } from "~/lib/form";
import { sendWithPicture } from "~/lib/pictures";
import { newId } from "~/lib/random.server";
import { unlessRefused } from "~/lib/refusal";
import { failWith } from "~/lib/refusal.server";
import { Screen } from "~/ui/Panel";
import { panelMeta } from "~/ui/panel/panel";
import type { Route } from "./+types/settings";
import { editAction } from "./edit.server";
import { redirectWithNotice } from "./notices.server";
import { sessionContext, sessionHeaders } from "./session.server";
import styles from "./settings.module.css";

const TITLE = "Ayarlar";
const PATH = "/admin/settings";

export const meta = () => panelMeta(TITLE);

export const loader = async () => ({ site: await getSite().catch(failWith()), passwordFormKey: newId() });

function readSiteForm(form: FormData): TypedSite {
  const texts = textsOf(form, ["name", "logoUrl", "contactText", "wideWindows"]);
  // The box names the logo that it removes, so a new address typed beside it stays.
  if (textOf(form, "removeLogo") === texts.logoUrl) texts.logoUrl = "";
  return { ...texts, homeSplash: isChecked(form, "homeSplash"), gameSplash: isChecked(form, "gameSplash") };
}

const isPasswordForm = (form: FormData) => textOf(form, "intent") === "password";
const alertFor = (form: FormData) =>
  isPasswordForm(form) ? "Şifre değiştirilemedi" : "Ayarlar kaydedilemedi";

export function action({ request, context }: Route.ActionArgs) {
  const actor = context.get(sessionContext);
  return editAction(request, {
    read: (form) => ({ ...readSiteForm(form), isPassword: isPasswordForm(form) }),
    picture: { field: "logoUrl", use: "logo" },
    alertFor,
    async work(site, form) {
      if (!site.isPassword) {
        await updateSite(actor, site);
        return redirectWithNotice(context, PATH, "Ayarlar kaydedildi");
      }
      await changePassword(actor, textsOf(form, PASSWORD_FIELDS), context.get(callerContext).address);
      // That ended every session, this browser's too.
      const headers = await sessionHeaders(request.url, await startSession(actor.admin.id, "cookie"));
      return redirectWithNotice(context, PATH, "Şifre değiştirildi", headers);
    },
  });
}

export async function clientAction({ request, serverAction }: Route.ClientActionArgs) {
  const form = await request.clone().formData();
  return { ...(await sendWithPicture(form, serverAction, alertFor(form))), isPassword: isPasswordForm(form) };
}

export const shouldRevalidate = unlessRefused;

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

export default function Settings({ loaderData, actionData }: Route.ComponentProps) {
  const isPassword =
    actionData && ("isPassword" in actionData ? actionData.isPassword : actionData.values?.isPassword);
  const refused = actionData?.error ? { ...actionData, error: actionData.error } : undefined;
  return (
    <Screen title={TITLE}>
      <div className={styles.columns}>
        <SiteForm
          site={(!isPassword && actionData?.values) || loaderData.site}
          refused={isPassword ? undefined : refused}
        />
        <div>
          <PasswordForm key={loaderData.passwordFormKey} refused={isPassword ? refused : undefined} />
          <BackupCard />
        </div>
      </div>
    </Screen>
  );
}
