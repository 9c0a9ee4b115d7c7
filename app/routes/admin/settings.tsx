import { useContext } from "react";
import { redirect, type ShouldRevalidateFunction } from "react-router";
import { AccountsCard, PASSWORD_FAILED, PasswordCard } from "~/features/admins/AccountCards";
import { AI_TITLE } from "~/features/ai/service";
import { BackupCard } from "~/features/backups/BackupCard";
import { BRAND_TITLE } from "~/features/settings/BrandFields";
import { changeSite, getSite } from "~/features/settings/site.server";
import { readSiteForm, SiteCard, type SiteValues } from "~/features/settings/SiteCard";
import { formOf, textOf } from "~/lib/input/form";
import { sendWithPicture } from "~/lib/input/pictures";
import { failWith } from "~/lib/http/refusal.server";
import { changeSearch, oneOf } from "~/lib/http/search-params";
import { Button } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Screen } from "~/ui/Panel";
import { DialogHost } from "~/ui/panel/DialogHost";
import { TypedForm } from "~/ui/panel/EditForm";
import { PANEL_LABELS, PanelContext, panelMeta, SETTINGS_PATH } from "~/ui/panel/panel";
import type { Notice } from "~/ui/panel/Shell";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import type { Route } from "./+types/settings";
import { panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";
import { redirectWithNotice } from "./notices.server";
import { changeOwnPassword } from "./session.server";
import styles from "./settings.module.css";

export const meta = () => panelMeta(PANEL_LABELS.settings);

export const loader = (args: Route.LoaderArgs) =>
  loadForm(
    args,
    readSiteForm,
    async () => readSiteForm(formOf(await getSite().catch(failWith()))),
    SETTINGS_PATH,
    // Under a dialog, `draft` is the dialog's own.
    /\/settings\/./.test(args.url.pathname) ? "settings" : "draft",
  );

/** The screen is one form, so that neither card loses what is typed in the other. Enter names no card. */
const isForPassword = (form: FormData) =>
  textOf(form, "intent") === "password" || (!textOf(form, "intent") && textOf(form, "newPassword") !== "");

const alertFor = (form: FormData) => (isForPassword(form) ? PASSWORD_FAILED : "Ayarlar kaydedilemedi");

const PASSWORD_LEFT: Notice = {
  text: "Ayarlar kaydedildi, ama şifre değişmedi. Onun için 'Şifreyi Değiştir' düğmesini kullanın.",
  tone: "warning",
};

/** A button that opens a dialog sends the form, so that what is typed in it outlasts the dialog. */
function dialogAskedIn(form: FormData) {
  const account = textOf(form, "account");
  if (!account) return oneOf(["brand", "ai"], textOf(form, "dialog"));
  return account === "new" ? "accounts/new" : `accounts/remove/${encodeURIComponent(account)}`;
}

interface DialogCardProps {
  title: string;
  dialog: string;
  children: string;
}

function DialogCard({ title, dialog, children }: DialogCardProps) {
  const open = (
    <Button name="dialog" value={dialog} aria-label={`Ayarla: ${title}`}>
      Ayarla
    </Button>
  );
  return (
    <Card title={title} actions={open}>
      <Note>{children}</Note>
    </Card>
  );
}

function aiStanding({ hasKey, aiModel, fixed }: { hasKey: boolean; aiModel: string; fixed: string[] }) {
  const state = hasKey
    ? `Açık; açıklamaları ${aiModel} yazar.`
    : "Kapalı. Oyun açıklamalarını yazdırmak için bir anahtar girin.";
  return fixed.length > 0 ? `${state} Sunucudaki .env ayarları, buradakilerden önce gelir.` : state;
}

export const action = (args: Route.ActionArgs) =>
  editAction(args, {
    read: readSiteForm,
    picture: { field: "logoUrl", use: "logo" },
    alertFor,
    async work({ form, values, changesTo, keep }) {
      const dialog = dialogAskedIn(form);
      if (dialog)
        return redirect(`${SETTINGS_PATH}/${dialog}${changeSearch("", { settings: await keep() })}`, 303);
      if (isForPassword(form)) {
        const hasUnsaved = form.has("base") && JSON.stringify(values) !== textOf(form, "base");
        return changeOwnPassword(
          args,
          form,
          SETTINGS_PATH + changeSearch("", { draft: hasUnsaved ? await keep() : "" }),
        );
      }
      await changeSite(panelOf(args).actor, changesTo);
      return redirectWithNotice(
        args.context,
        SETTINGS_PATH,
        textOf(form, "newPassword") ? PASSWORD_LEFT : "Ayarlar kaydedildi",
      );
    },
  });

export async function clientAction({ request, serverAction }: Route.ClientActionArgs) {
  const form = await request.clone().formData();
  return sendWithPicture(form, serverAction, alertFor(form));
}

/** Only its own save reads it again: the dialogs over it must leave what is typed here. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ formAction, actionResult }) =>
  formAction?.split("?")[0] === SETTINGS_PATH && !actionResult;

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

function SettingsForm({ loaderData, actionData: outcome, matches }: Route.ComponentProps) {
  const { values, formProps } = useTypedValues<SiteValues>(loaderData, readSiteForm, outcome);
  const [{ admin }, { admins, backupFault, ai }] = [matches[1].loaderData, matches[2].loaderData];
  const isAboutPassword = Boolean(outcome?.error?.startsWith(PASSWORD_FAILED));
  return (
    <TypedForm {...formProps} className={styles.columns}>
      <SiteCard start={formProps.start} values={values} outcome={outcome} isAnswered={!isAboutPassword} />
      <div>
        <DialogCard title={BRAND_TITLE} dialog="brand">
          Sekmedeki ve ana ekrandaki simge, paylaşılan resim ve vurgu rengi.
        </DialogCard>
        <DialogCard title={AI_TITLE} dialog="ai">
          {aiStanding(ai)}
        </DialogCard>
        <PasswordCard
          key={useContext(PanelContext).noticeId}
          username={admin.username}
          refused={isAboutPassword ? outcome : undefined}
        />
        <AccountsCard admins={admins} ownId={admin.id} />
        <BackupCard fault={backupFault} />
      </div>
    </TypedForm>
  );
}

export default function Settings(props: Route.ComponentProps) {
  return (
    <DialogHost>
      <Screen title={PANEL_LABELS.settings}>
        <SettingsForm key={props.loaderData.formId} {...props} />
      </Screen>
    </DialogHost>
  );
}
