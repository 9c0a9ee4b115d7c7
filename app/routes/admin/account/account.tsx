import { Form } from "react-router";
import { changePassword, findAdminById } from "~/features/admins/admins.server";
import {
  ADMIN_WORDS,
  AUTH_LABELS,
  PASSWORD_FIELDS,
  ROLE_LABELS,
  ROLE_NOTES,
  SECOND_STEP_PATH,
  SECOND_STEP_TITLE,
  UNCONFIRMED_CODES,
} from "~/features/admins/labels";
import { ProofFields } from "~/features/admins/ProofFields";
import { findUnconfirmed } from "~/features/admins/recovery-codes.server";
import { endOtherSessions, listSessions } from "~/features/admins/sessions.server";
import { reach } from "~/features/settings/milestones.server";
import { MIN_PASSWORD_CHARS } from "~/lib/constants";
import { callerContext } from "~/lib/http/caller.server";
import { textOf, textsOf } from "~/lib/input/form";
import { formatInstant, formatNumber } from "~/lib/input/format";
import { Alert } from "~/ui/Alert";
import { Badge } from "~/ui/Badge";
import { Button, ButtonLink, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { EditForm } from "~/ui/panel/EditForm";
import { Rows, RowText } from "~/ui/panel/ListParts";
import { Screen } from "~/ui/panel/Screen";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SecretField } from "../settings/SecretField";
import { confirming, panelOf } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import { sessionHeaders } from "../shell/session.server";
import type { Route } from "./+types/account";

/** Passwords are left out, so that they are never kept. The username is there for password managers. */
const FIELDS = { username: textOf };

export async function loader(args: Route.LoaderArgs) {
  const { actor } = panelOf(args);

  return {
    ...actor.admin,
    ...(await findAdminById(actor.admin.id)),
    ...(await listSessions(actor)),
    unconfirmedCodes: (await findUnconfirmed(actor))?.codes.length,
    state: await loadForm(args, FIELDS, async () => actor.admin),
  };
}

export const action = editAction(FIELDS, async (sent) => {
  const { request, context, actor, screen, form, intent, toScreen, redirectTo } = sent;
  if (intent === "end") {
    const id = textOf(form, "session");
    await endOtherSessions(actor, id);
    return toScreen(id ? "Oturum kapatıldı" : "Diğer tüm oturumlar kapatıldı");
  }
  const { userAgent } = context.get(callerContext);
  const token = await changePassword(actor, textsOf(form, PASSWORD_FIELDS), confirming(sent), userAgent);
  if (actor.admin.role === "owner") await reach("passwordChanged");
  return redirectTo(screen.url(), "Şifre değiştirildi", await sessionHeaders(request.url, token));
});

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

type Loaded = Route.ComponentProps["loaderData"];

function SecondStep({ hasSecondStep, recoveryCodes, unconfirmedCodes }: Loaded) {
  const button = hasSecondStep ? (
    <ButtonLink to={`${SECOND_STEP_PATH}/off`}>Kapat</ButtonLink>
  ) : (
    <ButtonLink to={SECOND_STEP_PATH} tone="primary">
      Aç
    </ButtonLink>
  );
  return (
    <Card title={SECOND_STEP_TITLE} actions={button} isNarrow>
      <p>
        {hasSecondStep
          ? `Açık. ${recoveryCodes} kurtarma kodunuz kaldı. Yeni bir telefon için kapatıp yeniden açın.`
          : "Kapalı. Açarsanız, şifrenizi ele geçiren biri telefonunuzdaki kod olmadan giremez."}
      </p>
      <Alert tone="warning">
        {hasSecondStep &&
          recoveryCodes === 0 &&
          "Kurtarma kodlarınız bitti. Telefonunuzu kaybederseniz giremezsiniz."}
      </Alert>
      <Alert tone="warning">{unconfirmedCodes !== undefined && UNCONFIRMED_CODES}</Alert>
      {hasSecondStep && (
        <ButtonRow>
          <ButtonLink to={SECOND_STEP_PATH}>
            {unconfirmedCodes ? "Kodları Göster" : "Yeni Kodlar Al"}
          </ButtonLink>
        </ButtonRow>
      )}
    </Card>
  );
}

function EndButton({ id = "", ...button }: Parameters<typeof Button>[0]) {
  return (
    <Form method="post" preventScrollReset replace>
      <input type="hidden" name="session" value={id} />
      <Button name="intent" value="end" {...button} />
    </Form>
  );
}

function Sessions({ sessions, unlisted }: Loaded) {
  return (
    <Card
      title="Açık Oturumlar"
      actions={sessions.length > 1 && <EndButton>Diğerlerini Kapat</EndButton>}
      isNarrow
    >
      <Rows>
        {sessions.map(({ id, kind, browser, usedAt, isOwn }) => (
          <li key={id}>
            <RowText>
              <span>{browser || "Bilinmeyen tarayıcı"}</span> {kind === "bearer" && <Badge>API</Badge>}{" "}
              {isOwn && <Badge tone="good">Bu tarayıcı</Badge>}
              <Note>{`Son kullanım: ${usedAt ? formatInstant(usedAt) : "bilinmiyor"}`}</Note>
            </RowText>
            {!isOwn && (
              <EndButton id={id} aria-label={`Oturumu Kapat: ${browser}`}>
                Kapat
              </EndButton>
            )}
          </li>
        ))}
      </Rows>
      {unlisted > 0 && <Note>{`Daha eski ${formatNumber(unlisted)} oturum daha var.`}</Note>}
    </Card>
  );
}

export default function Account({ loaderData }: Route.ComponentProps) {
  const { username, role, state } = loaderData;
  const form = useTypedForm(FIELDS, state, ADMIN_WORDS);
  return (
    <Screen hasForm>
      <Card title={AUTH_LABELS.password} isNarrow>
        <p>
          <strong>{username}</strong> <Badge>{ROLE_LABELS[role]}</Badge>
        </p>
        {role !== "owner" && <Note>{ROLE_NOTES[role]}</Note>}
        <EditForm
          form={form}
          failure={({ intent }) => (intent === "end" ? "Oturum kapatılamadı" : "Şifre değiştirilemedi")}
          submitLabel="Şifreyi Değiştir"
        >
          <input name="username" autoComplete="username" value={username} readOnly hidden />
          <ProofFields hint="" />
          <SecretField
            form={form}
            name="newPassword"
            label={AUTH_LABELS.newPassword}
            hint={`En az ${MIN_PASSWORD_CHARS} karakter.`}
            required
          />
          <SecretField
            form={form}
            name="repeatedPassword"
            label={AUTH_LABELS.repeatedPassword}
            hint=""
            required
          />
          <Note>Diğer tüm oturumlarınız kapanır.</Note>
        </EditForm>
      </Card>
      <SecondStep {...loaderData} />
      <Sessions {...loaderData} />
    </Screen>
  );
}
