import { listUncopied, startCopyingPictures } from "~/features/jobs/copy-pictures.server";
import { JOB_ALERTS, JOB_TITLES } from "~/features/jobs/job";
import { formatNumber } from "~/lib/input/format";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { Rows, RowText } from "~/ui/panel/ListParts";
import { PANEL_LABELS } from "~/ui/panel/panel";
import type { Route } from "./+types/copy-pictures";
import { startingAction } from "./table-actions.server";

const LISTED_FAULTS = 200;

export async function loader() {
  const pictures = await listUncopied();
  return { total: pictures.length, failed: pictures.filter(({ fault }) => fault).slice(0, LISTED_FAULTS) };
}

export const action = startingAction(startCopyingPictures);

export default function CopyPictures({ loaderData: { total, failed } }: Route.ComponentProps) {
  const dialog = { title: JOB_TITLES.copyPictures, failure: JOB_ALERTS.startFailed };
  if (total === 0) return <ConfirmDialog {...dialog} question="Eski sitede kopyalanacak resim kalmadı." />;
  return (
    <ConfirmDialog
      {...dialog}
      question={`${formatNumber(total)} resim hâlâ eski sitede. Kopyalansın mı? Bunun için eski site açık olmalı.`}
      submitLabel={PANEL_LABELS.start}
    >
      {failed.length > 0 && (
        <Note>
          Şunlar son denemede alınamadı. Kendiniz değiştirir ya da yazıdan silerseniz sonraki denemede
          listeden düşerler.
        </Note>
      )}
      <Rows>
        {failed.map(({ kind, item_id, use, title, address, fault }) => (
          <li key={kind + item_id + use + address}>
            <RowText>
              <p>{title}</p>
              <Note>{`${address}: ${fault}`}</Note>
            </RowText>
          </li>
        ))}
      </Rows>
    </ConfirmDialog>
  );
}
