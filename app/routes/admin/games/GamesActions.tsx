import { Link } from "react-router";
import { JOB_TITLES } from "~/features/jobs/job";
import { DOWNLOADS } from "~/lib/http/screens";
import { formatNumber } from "~/lib/input/format";
import { ButtonLink, ButtonRow } from "~/ui/Button";
import { AddLink } from "~/ui/panel/ListParts";
import { Menu } from "~/ui/panel/Menu";
import { useMatchedScreen, useScreen } from "~/ui/panel/panel";

/** `uncopied` is how many pictures of an import are still on the old site. */
export function GamesActions({ uncopied = 0 }: { uncopied?: number }) {
  const { dialogUrl } = useScreen("games");
  const isDashboard = useMatchedScreen().name === "dashboard";
  const entry = (dialog: string, label: string) => (
    <Link to={dialogUrl(dialog)} preventScrollReset>
      {label}
    </Link>
  );
  return (
    <ButtonRow>
      <AddLink list="games">Oyun Ekle</AddLink>
      {isDashboard && <ButtonLink to={dialogUrl("bulk-add")}>{JOB_TITLES.bulkAdd}</ButtonLink>}
      <Menu label="Diğer İşlemler">
        {!isDashboard && entry("bulk-add", JOB_TITLES.bulkAdd)}
        {entry("describe", JOB_TITLES.describe)}
        {!isDashboard && entry("check", JOB_TITLES.checkLinks)}
        {entry("import", "İçe Aktar")}
        {uncopied > 0 && entry("pictures", `${JOB_TITLES.copyPictures} (${formatNumber(uncopied)})`)}
        <a href={DOWNLOADS.gamesWorkbook.path}>Excel İndir</a>
        <a href={DOWNLOADS.gamesCsv.path}>CSV İndir</a>
      </Menu>
    </ButtonRow>
  );
}
