import { useContext } from "react";
import { Form } from "react-router";
import { EDITOR_NOTE, PASSWORD_FAILED, PasswordCard } from "~/features/admins/AccountCards";
import { ROLE_LABELS } from "~/features/admins/labels";
import { readForm } from "~/lib/http/body.server";
import { refusingWith } from "~/lib/http/refusal";
import { Badge } from "~/ui/Badge";
import { Note } from "~/ui/Card";
import { Screen } from "~/ui/Panel";
import { ACCOUNT_PATH, PANEL_LABELS, PanelContext, panelMeta } from "~/ui/panel/panel";
import type { Route } from "./+types/account";
import { panelAction } from "./action.server";
import { changeOwnPassword } from "./session.server";

export const meta = () => panelMeta(PANEL_LABELS.account);

export const action = panelAction<Route.ActionArgs>(PASSWORD_FAILED, async (args) =>
  changeOwnPassword(args, await readForm(args.request), ACCOUNT_PATH),
);

export const clientAction = refusingWith(PASSWORD_FAILED);

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

/** Where an editor, who has no 'Ayarlar', changes their password. */
export default function Account({ actionData, matches }: Route.ComponentProps) {
  const { username, role } = matches[1].loaderData.admin;
  return (
    <Screen title={PANEL_LABELS.account}>
      <p>
        <strong>{username}</strong> <Badge>{ROLE_LABELS[role]}</Badge>
      </p>
      {role === "editor" && <Note>{EDITOR_NOTE}</Note>}
      <Form
        key={useContext(PanelContext).noticeId}
        method="post"
        style={{ maxWidth: 480 }}
        replace
        noValidate
      >
        <PasswordCard username={username} refused={actionData} />
      </Form>
    </Screen>
  );
}
