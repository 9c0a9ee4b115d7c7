import type { ShouldRevalidateFunction } from "react-router";
import { FILE_FAULTS } from "~/features/transfer/file-faults";
import { PreviewStep, UploadStep } from "~/features/transfer/ImportSteps";
import { importUpload, keepUpload, previewUpload } from "~/features/transfer/pending.server";
import { MAX_IMPORT_BYTES, TRANSFER_MESSAGES } from "~/features/transfer/transfer";
import { readForm, readUploadForm } from "~/lib/http/body.server";
import { MAX_BODY_BYTES } from "~/lib/constants";
import { fileOf, isChecked, textOf } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { orRefusal, unlessRefused, type Refusal } from "~/lib/http/refusal";
import { failWith } from "~/lib/http/refusal.server";
import { Dialog } from "~/ui/Dialog";
import { useCloseUrl } from "~/ui/panel/panel";
import type { Route } from "./+types/games-import";
import { once, panelAction, panelOf } from "./action.server";

/** With an `upload` the dialog is at its second step, the preview. */
const stepOf = (query: URLSearchParams) => ({
  upload: query.get("upload") ?? "",
  update: query.has("update"),
});

export async function loader(args: Route.LoaderArgs) {
  const { upload, update } = stepOf(panelOf(args).query);
  return { upload, update, preview: await previewUpload(upload, { update }).catch(failWith()) };
}

function noticeOf({ added, updated, skipped, bad }: Awaited<ReturnType<typeof importUpload>>) {
  const parts = [
    `${formatNumber(added)} oyun eklendi`,
    updated && `${formatNumber(updated)} oyun güncellendi`,
    skipped + bad && `${formatNumber(skipped + bad)} satır atlandı`,
  ];
  return parts.filter(Boolean).join(", ");
}

export const action = panelAction(TRANSFER_MESSAGES.failed, async ({ request, actor, query, ...panel }) => {
  const { upload, update } = stepOf(query);
  if (upload) {
    const form = await readForm(request);
    const options = { update, skipBad: isChecked(form, "skipBad"), mark: textOf(form, "mark") };
    return panel.toDashboard(noticeOf(await once(form, () => importUpload(actor, upload, options))));
  }
  if (Number(request.headers.get("Content-Length")) > MAX_IMPORT_BYTES + MAX_BODY_BYTES)
    throw FILE_FAULTS.tooLarge();
  const kept = await keepUpload(fileOf(await readUploadForm(request), "file"));
  return panel.toDialog("games/import", { upload: kept });
});

export async function clientAction({ request, serverAction }: Route.ClientActionArgs) {
  // Spares the operator an upload that would be refused at its end.
  const file = fileOf(await request.clone().formData(), "file");
  if (file && file.size > MAX_IMPORT_BYTES) {
    const refused: Refusal = { error: `${TRANSFER_MESSAGES.failed}: ${FILE_FAULTS.tooLarge().message}` };
    return refused;
  }
  return orRefusal(serverAction, TRANSFER_MESSAGES.failed);
}

/** A preview that has gone out of date is made anew. */
export const shouldRevalidate: ShouldRevalidateFunction = (args) =>
  Boolean(args.actionResult?.fields?.mark) || unlessRefused(args);

export default function ImportGames({
  loaderData: { upload, update, preview },
  actionData,
}: Route.ComponentProps) {
  return (
    <Dialog title={TRANSFER_MESSAGES.title} closeTo={useCloseUrl()}>
      {preview ? (
        <PreviewStep upload={upload} update={update} preview={preview} error={actionData?.error} />
      ) : (
        <UploadStep refused={actionData} isExpired={Boolean(upload)} />
      )}
    </Dialog>
  );
}
