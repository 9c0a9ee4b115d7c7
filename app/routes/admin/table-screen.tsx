// What the dashboard and 'Oyunlar' share in the browser.
import { useState, type ReactNode } from "react";
import { Link, useLocation, type ClientActionFunctionArgs } from "react-router";
import { AD_ALERTS } from "~/features/ads/labels";
import { CoverSymbols } from "~/features/games/Cover";
import { GAME_MESSAGES } from "~/features/games/game";
import { JOB_TITLES } from "~/features/jobs/job";
import { textOf } from "~/lib/input/form";
import { orRefusal, type Refusal } from "~/lib/http/refusal";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { ButtonLink } from "~/ui/Button";
import { DialogHost } from "~/ui/panel/DialogHost";
import { useDashboardUrl } from "~/ui/panel/panel";
import { SwitchOutcomeContext } from "~/ui/panel/RowSwitch";
import { ErrorToast } from "~/ui/panel/Shell";

const ALERTS = new Map([
  ["isActive", AD_ALERTS.toggleActiveFailed],
  ["isSplash", AD_ALERTS.toggleSplashFailed],
  ["delete", GAME_MESSAGES.deleteFailed],
]);
export const alertFor = (form: FormData) => ALERTS.get(textOf(form, "intent")) ?? GAME_MESSAGES.updateFailed;

export const sendTableAction = async ({ request, serverAction }: ClientActionFunctionArgs) =>
  orRefusal(serverAction, alertFor(await request.clone().formData())) as Promise<Partial<Refusal>>;

/** Hosts the dialogs, and shows why an action or a switch was refused. */
export function TableScreen({ error, children }: { error?: string; children: ReactNode }) {
  // A switch's error lasts until the next switch is used, or the address changes.
  const { key } = useLocation();
  const [switchError, setSwitchError] = useState<string>();
  const [shownAt, setShownAt] = useState(key);
  if (shownAt !== key) {
    setShownAt(key);
    setSwitchError(undefined);
  }
  const shownError = switchError ?? error;
  return (
    <>
      <CoverSymbols />
      <DialogHost>
        <SwitchOutcomeContext value={setSwitchError}>{children}</SwitchOutcomeContext>
      </DialogHost>
      {shownError && <ErrorToast>{shownError}</ErrorToast>}
    </>
  );
}

export function BulkAddButton() {
  return (
    <ButtonLink to={useDashboardUrl()("games/bulk-add")} icon={ADMIN_ICONS.stack}>
      {JOB_TITLES.bulkAdd}
    </ButtonLink>
  );
}

/** `children` are the links that export. */
export function GameTools({ children }: { children: ReactNode }) {
  const dialogUrl = useDashboardUrl();
  return (
    <>
      <Link to={dialogUrl("games/import")} preventScrollReset>
        İçe Aktar
      </Link>
      {children}
      <Link to={dialogUrl("games/describe")} preventScrollReset>
        {JOB_TITLES.describe}
      </Link>
    </>
  );
}
