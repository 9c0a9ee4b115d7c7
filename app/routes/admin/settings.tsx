import { changePassword } from "~/features/admins/admins.server";
import { PASSWORD_FIELDS, PasswordForm } from "~/features/admins/PasswordForm";
import { startSession } from "~/features/admins/sessions.server";
import { BackupCard } from "~/features/backups/BackupCard";
import { getSite, updateSite } from "~/features/settings/site.server";
import { SiteForm, type TypedSite } from "~/features/settings/SiteForm";
import { storeFormPicture } from "~/features/uploads/pictures.server";
import { readUploadForm } from "~/lib/body.server";
import { callerContext } from "~/lib/caller.server";
import { isChecked, textOf, textsOf } from "~/lib/form";
import { sendWithPicture } from "~/lib/pictures";
import { newId } from "~/lib/random.server";
import { unlessRefused, type Refusal } from "~/lib/refusal";
import { loadFailure, refusal } from "~/lib/refusal.server";
import { Screen } from "~/ui/Panel";
import { panelMeta } from "~/ui/panel/paths";
import type { Route } from "./+types/settings";
import { redirectWithNotice } from "./notices.server";
import { sessionContext, sessionHeaders } from "./session.server";
import styles from "./settings.module.css";

const TITLE = "Ayarlar";
const PATH = "/admin/settings";
const SITE_FAILED = "Ayarlar kaydedilemedi";
const PASSWORD_FAILED = "Şifre değiştirilemedi";

/** What a refusal brings back: which form it is about, and the settings as typed. Never a password. */
interface Kept {
  isPassword?: boolean;
  typed?: TypedSite;
}

export const meta = () => panelMeta(TITLE);

export async function loader() {
  try {
    return { site: await getSite(), passwordFormKey: newId() };
  } catch (error) {
    throw loadFailure(error);
  }
}

async function saveSite(form: FormData, { context }: Route.ActionArgs) {
  const typed: TypedSite = {
    ...textsOf(form, ["name", "logoUrl", "contactText", "wideWindows"]),
    homeSplash: isChecked(form, "homeSplash"),
    gameSplash: isChecked(form, "gameSplash"),
  };
  // The box names the logo that it removes, so a new address typed beside it stays.
  if (textOf(form, "removeLogo") === typed.logoUrl) typed.logoUrl = "";
  try {
    typed.logoUrl = (await storeFormPicture(form, "logo")) ?? typed.logoUrl;
    await updateSite(context.get(sessionContext), typed);
    return redirectWithNotice(context, PATH, "Ayarlar kaydedildi");
  } catch (error) {
    return refusal<Kept>(error, SITE_FAILED, { typed });
  }
}

async function savePassword(form: FormData, { request, context }: Route.ActionArgs) {
  try {
    const session = context.get(sessionContext);
    await changePassword(session, textsOf(form, PASSWORD_FIELDS), context.get(callerContext).address);
    // That ended every session, this browser's too.
    const token = await startSession(session.admin.id, "cookie");
    return redirectWithNotice(context, PATH, "Şifre değiştirildi", await sessionHeaders(request.url, token));
  } catch (error) {
    return refusal<Kept>(error, PASSWORD_FAILED, { isPassword: true });
  }
}

const isPasswordForm = (form: FormData) => textOf(form, "intent") === "password";

export async function action(args: Route.ActionArgs) {
  try {
    const form = await readUploadForm(args.request);
    return await (isPasswordForm(form) ? savePassword : saveSite)(form, args);
  } catch (error) {
    return refusal<Kept>(error, SITE_FAILED);
  }
}

export async function clientAction({
  request,
  serverAction,
}: Route.ClientActionArgs): Promise<Refusal & Kept> {
  const form = await request.clone().formData();
  const isPassword = isPasswordForm(form);
  return {
    ...(await sendWithPicture(form, serverAction, isPassword ? PASSWORD_FAILED : SITE_FAILED)),
    isPassword,
  };
}

export const shouldRevalidate = unlessRefused;

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

export default function Settings({ loaderData, actionData }: Route.ComponentProps) {
  const isPassword = actionData?.isPassword;
  return (
    <Screen title={TITLE}>
      <div className={styles.columns}>
        <SiteForm site={actionData?.typed ?? loaderData.site} refused={isPassword ? undefined : actionData} />
        <div>
          <PasswordForm key={loaderData.passwordFormKey} refused={isPassword ? actionData : undefined} />
          <BackupCard />
        </div>
      </div>
    </Screen>
  );
}
