import { listAdmins } from "~/features/admins/admins.server";
import { ROLES_HINT, ROLE_LABELS } from "~/features/admins/labels";
import { SCREENS } from "~/lib/http/screens";
import { Badge } from "~/ui/Badge";
import { Card, Note } from "~/ui/Card";
import { AddLink, RowLink, Rows, RowText } from "~/ui/panel/ListParts";
import { useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import type { Route } from "./+types/accounts";

export const loader = () => listAdmins();

export default function Accounts({ loaderData: admins, matches }: Route.ComponentProps) {
  const { dialogUrl } = useScreen();
  const ownId = matches[1].loaderData.admin.id;
  const ownerCount = admins.filter(({ role }) => role === "owner").length;
  return (
    <Screen>
      <Card title={SCREENS.accounts.title} actions={<AddLink>Hesap Ekle</AddLink>} isNarrow>
        <Note>{ROLES_HINT}</Note>
        <Rows>
          {admins.map(({ id, username, role, hasSecondStep }) => (
            <li key={id}>
              <RowText>
                <span>{username}</span> {id === ownId && <span>(siz)</span>}{" "}
                <Badge tone={role === "owner" ? "accent" : "neutral"}>{ROLE_LABELS[role]}</Badge>{" "}
                {hasSecondStep && <Badge tone="good">İki adımlı</Badge>}
              </RowText>
              {id !== ownId && <RowLink action="edit" name={username} to={dialogUrl(`edit/${id}`)} />}
              {(role !== "owner" || ownerCount > 1) && (
                <RowLink action="delete" name={username} to={dialogUrl(`remove/${id}`)} />
              )}
            </li>
          ))}
        </Rows>
      </Card>
    </Screen>
  );
}
