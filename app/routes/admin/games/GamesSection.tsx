// What the dashboard and 'Oyunlar' share in the browser.
import type { ComponentProps } from "react";
import { Link } from "react-router";
import { AD_SWITCH_ALERTS } from "~/features/ads/labels";
import { GamesCard } from "~/features/games/admin/GamesCard";
import { GAME_MESSAGES } from "~/features/games/messages";
import { JOB_TITLES } from "~/features/jobs/job";
import type { Refusal } from "~/lib/http/refusal";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { ButtonLink } from "~/ui/Button";
import { useScreen } from "~/ui/panel/panel";
import { formatNumber } from "~/lib/input/format";

const ALERTS = new Map([...Object.entries(AD_SWITCH_ALERTS), ["delete", GAME_MESSAGES.deleteFailed]]);

export const tableFailure = ({ intent = "" }: Partial<Refusal>) =>
  ALERTS.get(intent) ?? GAME_MESSAGES.updateFailed;

interface GamesSectionProps extends Omit<ComponentProps<typeof GamesCard>, "action"> {
  /** How many pictures of an import are still on the old site. */
  uncopied?: number;
}

/** The card of games, with the links to import and to the jobs. `tools` are the screen's own. */
export function GamesSection({ tools, uncopied = 0, ...card }: GamesSectionProps) {
  const { dialogUrl } = useScreen("games");
  const bulkAdd = (
    <ButtonLink to={dialogUrl("bulk-add")} icon={ADMIN_ICONS.stack}>
      {JOB_TITLES.bulkAdd}
    </ButtonLink>
  );
  const allTools = (
    <>
      <Link to={dialogUrl("import")} preventScrollReset>
        İçe Aktar
      </Link>
      {tools}
      {uncopied > 0 && (
        <Link to={dialogUrl("pictures")} preventScrollReset>
          {`${JOB_TITLES.copyPictures} (${formatNumber(uncopied)})`}
        </Link>
      )}
      <Link to={dialogUrl("describe")} preventScrollReset>
        {JOB_TITLES.describe}
      </Link>
    </>
  );
  return <GamesCard {...card} action={bulkAdd} tools={allTools} />;
}
