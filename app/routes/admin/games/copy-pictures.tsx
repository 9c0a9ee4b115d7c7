import { startSending } from "~/features/backups/bucket/send.server";
import { startCopyingPictures } from "~/features/jobs/copy-pictures.server";
import { StartJobDialog } from "~/features/jobs/JobDialog";
import { listUncopied } from "~/features/jobs/old-site.server";
import { formatNumber } from "~/lib/input/format";
import { Note } from "~/ui/Card";
import { Rows, RowText } from "~/ui/panel/ListParts";
import type { Route } from "./+types/copy-pictures";
import { startingAction } from "./table-actions.server";

const LISTED_FAULTS = 200;

export async function loader() {
  const pictures = await listUncopied();
  return { total: pictures.length, failed: pictures.filter(({ fault }) => fault).slice(0, LISTED_FAULTS) };
}

export const action = startingAction((actor) => startCopyingPictures(actor, startSending));

export default function CopyPictures({ loaderData: { total, failed } }: Route.ComponentProps) {
  if (total === 0)
    return (
      <StartJobDialog
        kind="copyPictures"
        canStart={false}
        question="Eski sitede kopyalanacak resim kalmadı."
      />
    );
  return (
    <StartJobDialog
      kind="copyPictures"
      question={`${formatNumber(total)} resim hâlâ eski sitede. Kopyalansın mı? Bunun için eski site açık olmalı.`}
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
    </StartJobDialog>
  );
}
