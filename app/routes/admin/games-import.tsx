import { redirect } from "react-router";
import { FILE_FAULTS } from "~/features/transfer/file-faults";
import { importUpload, keepUpload, previewUpload } from "~/features/transfer/pending.server";
import { PreviewStep } from "~/features/transfer/PreviewStep";
import { MAX_IMPORT_BYTES, TRANSFER_MESSAGES } from "~/features/transfer/transfer";
import { UploadStep } from "~/features/transfer/UploadStep";
import { readForm, readUploadForm } from "~/lib/body.server";
import { MAX_BODY_BYTES } from "~/lib/constants";
import { fileOf, isChecked } from "~/lib/form";
import { formatNumber } from "~/lib/format";
import { orRefusal, unlessRefused, type Refusal } from "~/lib/refusal";
import { loadFailure, refusal } from "~/lib/refusal.server";
import { Dialog } from "~/ui/Dialog";
import { dashboardUrl, useDashboardUrl } from "~/ui/panel/paths";
import type { Route } from "./+types/games-import";
import { redirectWithNotice } from "./notices.server";
import { once } from "./once.server";
import { sessionContext } from "./session.server";

/** With an `upload` the dialog is at its second step, the preview. */
function stepOf(request: Request) {
  const { search, searchParams } = new URL(request.url);
  return { search, upload: searchParams.get("upload") ?? "", update: searchParams.has("update") };
}

export async function loader({ request }: Route.LoaderArgs) {
  const { upload, update } = stepOf(request);
  try {
    return { upload, update, preview: await previewUpload(upload, { update }) };
  } catch (error) {
    throw loadFailure(error);
  }
}

function noticeOf({ added, updated, skipped, bad }: Awaited<ReturnType<typeof importUpload>>) {
  const parts = [
    `${formatNumber(added)} oyun eklendi`,
    updated && `${formatNumber(updated)} oyun güncellendi`,
    skipped + bad && `${formatNumber(skipped + bad)} satır atlandı`,
  ];
  return parts.filter(Boolean).join(", ");
}

export async function action({ request, context }: Route.ActionArgs) {
  const { search, upload, update } = stepOf(request);
  try {
    if (upload) {
      const form = await readForm(request);
      const result = await once(form, () =>
        importUpload(context.get(sessionContext), upload, { update, skipBad: isChecked(form, "skipBad") }),
      );
      return redirectWithNotice(context, dashboardUrl(search), noticeOf(result));
    }
    if (Number(request.headers.get("Content-Length")) > MAX_IMPORT_BYTES + MAX_BODY_BYTES)
      throw FILE_FAULTS.tooLarge();
    const kept = await keepUpload(fileOf(await readUploadForm(request), "file"));
    return redirect(dashboardUrl(search, "games/import", { upload: kept }), 303);
  } catch (error) {
    return refusal(error, TRANSFER_MESSAGES.failed);
  }
}

export async function clientAction({ request, serverAction }: Route.ClientActionArgs) {
  // Spares the operator an upload that would be refused at its end.
  const file = fileOf(await request.clone().formData(), "file");
  if (file && file.size > MAX_IMPORT_BYTES) {
    const refused: Refusal = { error: `${TRANSFER_MESSAGES.failed}: ${FILE_FAULTS.tooLarge().message}` };
    return refused;
  }
  return orRefusal(serverAction, TRANSFER_MESSAGES.failed);
}

export const shouldRevalidate = unlessRefused;

export default function ImportGames({
  loaderData: { upload, update, preview },
  actionData,
}: Route.ComponentProps) {
  return (
    <Dialog title={TRANSFER_MESSAGES.title} closeTo={useDashboardUrl()()}>
      {preview ? (
        <PreviewStep upload={upload} update={update} preview={preview} error={actionData?.error} />
      ) : (
        <UploadStep refused={actionData} isExpired={Boolean(upload)} />
      )}
    </Dialog>
  );
}
