import { listAdmins } from "~/features/admins/admins.server";
import { EDITOR_NOTE, ROLE_LABELS } from "~/features/admins/labels";
import { SCREENS } from "~/lib/http/screens";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Badge } from "~/ui/Badge";
import { ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Rows, RowText } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import type { Route } from "./+types/accounts";

export const loader = () => listAdmins();

export default function Accounts({ loaderData: admins, matches }: Route.ComponentProps) {
  const { dialogUrl } = useScreen();
  const ownerCount = admins.filter(({ role }) => role === "owner").length;
  const add = (
    <ButtonLink to={dialogUrl("new")} tone="primary" icon={ADMIN_ICONS.plus}>
      Hesap Ekle
    </ButtonLink>
  );
  return (
    <Screen>
      <Card title={SCREENS.accounts.title} actions={add} isNarrow>
        <Note>{EDITOR_NOTE}</Note>
        <Rows>
          {admins.map(({ id, username, role, hasSecondStep }) => (
            <li key={id}>
              <RowText>
                <span>{username}</span> {id === matches[1].loaderData.admin.id && <span>(siz)</span>}{" "}
                <Badge tone={role === "owner" ? "accent" : "neutral"}>{ROLE_LABELS[role]}</Badge>{" "}
                {hasSecondStep && <Badge tone="good">İki adımlı</Badge>}
              </RowText>
              {id !== matches[1].loaderData.admin.id && (
                <ButtonLink
                  to={dialogUrl(`edit/${id}`)}
                  tone="quiet"
                  icon={ADMIN_ICONS.edit}
                  aria-label={`${PANEL_LABELS.edit}: ${username}`}
                />
              )}
              {(role !== "owner" || ownerCount > 1) && (
                <ButtonLink
                  to={dialogUrl(`remove/${id}`)}
                  tone="quiet"
                  icon={ADMIN_ICONS.trash}
                  aria-label={`${PANEL_LABELS.remove}: ${username}`}
                />
              )}
            </li>
          ))}
        </Rows>
      </Card>
    </Screen>
  );
}
