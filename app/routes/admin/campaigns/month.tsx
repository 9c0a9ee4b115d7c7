import { Link } from "react-router";
import { formatLira } from "~/features/ads/campaigns/campaign";
import { earningsOfMonth } from "~/features/ads/campaigns/earnings.server";
import { campaignUrl, DOWNLOADS } from "~/lib/http/screens";
import { isMonth, monthOf, today } from "~/lib/input/days";
import { formatMonth } from "~/lib/input/format";
import { formatRange } from "~/lib/input/range";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { ButtonLink } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { FigureTable } from "~/ui/FigureTable";
import { CloseLink, Dialog, DialogFooter } from "~/ui/panel/Dialog";
import { panelOf } from "../shell/action.server";
import type { Route } from "./+types/month";

export async function loader(args: Route.LoaderArgs) {
  const { month } = args.params;
  if (!isMonth(month)) throw panelOf(args).toScreen();
  return { ...(await earningsOfMonth(month)), isClosed: month < monthOf(today()) };
}

export default function Month({ loaderData: { month, lira, campaigns, isClosed } }: Route.ComponentProps) {
  const title = `${formatMonth(month)} Kazancı`;
  const rows = campaigns.map(({ id, name, advertiser, range, isDeleted, isCorrection, lira }) => ({
    key: id,
    name: (
      <>
        {isDeleted ? `${name} (silindi)` : <Link to={campaignUrl(id)}>{name}</Link>}
        <Note>{`${advertiser} · ${formatRange(range)}${isCorrection ? " · Düzeltme" : ""}`}</Note>
      </>
    ),
    figures: [formatLira(lira)],
  }));
  const total = {
    key: "total",
    name: <strong>Toplam</strong>,
    figures: [<strong>{formatLira(lira)}</strong>],
  };
  return (
    <Dialog title={title}>
      <FigureTable label={title} headings={["Kampanya", "Kazanç"]} rows={[...rows, total]} />
      <Note>{isClosed ? "Bu ay kapandı ve artık değişmez." : "Ay bitene kadar değişebilir."}</Note>
      <DialogFooter>
        <CloseLink />
        <ButtonLink
          to={`${DOWNLOADS.earningsCsv.path}?month=${month}`}
          reloadDocument
          icon={ADMIN_ICONS.download}
        >
          CSV İndir
        </ButtonLink>
      </DialogFooter>
    </Dialog>
  );
}
