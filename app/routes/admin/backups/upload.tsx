import { useState } from "react";
import { useActionData } from "react-router";
import { keepUploaded } from "~/features/backups/local.server";
import { receiveFile } from "~/lib/http/large-file.server";
import type { Refusal } from "~/lib/http/refusal";
import { withoutRequestTimeout } from "~/lib/http/request-timeout.server";
import { Note } from "~/ui/Card";
import { InputField } from "~/ui/Field";
import { DialogForm } from "~/ui/panel/ConfirmDialog";
import { Dialog } from "~/ui/panel/Dialog";
import { panelAction } from "../shell/action.server";
import type { Route } from "./+types/upload";

/** The free plan's. Dearer plans take more, and a request doesn't say which it is, so a larger file may still be sent. */
const CLOUDFLARE_MAX_BYTES = 100_000_000;
const CLOUDFLARE_LIMIT =
  "Sitenizin önündeki Cloudflare, ücretsiz planında 100 MB’tan büyük dosyaları geçirmez.";
const USE_BUCKET = "Böyle bir yedeği uzak depodan geri yükleyin.";

export const loader = ({ request }: Route.LoaderArgs) => ({
  isBehindCloudflare: request.headers.has("CF-Ray"),
});

export const action = panelAction(
  async ({ request, context, toDialog }) => {
    const name = await withoutRequestTimeout(context, () => receiveFile(request, keepUploaded));
    return toDialog("restore", { name });
  },
  // The file is read above, as it arrives.
  async () => new FormData(),
);

/** A proxy refuses a large file with a page of its own, or cuts the connection while the browser is still sending. */
function proxysCause(refused: Refusal | undefined, isOverCloudflares: boolean) {
  if (refused?.status === 413)
    return isOverCloudflares
      ? `Dosya çok büyük. ${CLOUDFLARE_LIMIT} ${USE_BUCKET}`
      : `Dosya, sunucunuzun yükleme sınırından büyük. ${USE_BUCKET}`;
  if (refused?.isLost && !refused.status && isOverCloudflares)
    return `Bağlantı kesildi. ${CLOUDFLARE_LIMIT} ${USE_BUCKET}`;
}

export default function UploadBackup({ loaderData: { isBehindCloudflare } }: Route.ComponentProps) {
  const refused = useActionData<Refusal>();
  const [size, setSize] = useState(0);
  const isOverCloudflares = isBehindCloudflare && size > CLOUDFLARE_MAX_BYTES;
  const cause = proxysCause(refused, isOverCloudflares);
  return (
    <Dialog title="Dosyadan Geri Yükle">
      <DialogForm failure="Dosya yüklenemedi" cause={cause} submitLabel="Yükle" encType="multipart/form-data">
        <InputField
          name="file"
          type="file"
          label="Yedek Dosyası"
          onChange={(event) => setSize(event.target.files?.[0]?.size ?? 0)}
          error={refused?.fields?.file}
          warning={
            isOverCloudflares && !cause
              ? `Bu dosya 100 MB’tan büyük. ${CLOUDFLARE_LIMIT} ${USE_BUCKET}`
              : undefined
          }
          hint="'Yedeği İndir' ile aldığınız .tar.gz dosyası. Siz onaylamadan hiçbir şey değişmez."
        />
        {isBehindCloudflare && !isOverCloudflares && !cause && (
          <Note>{`${CLOUDFLARE_LIMIT} ${USE_BUCKET}`}</Note>
        )}
      </DialogForm>
    </Dialog>
  );
}
