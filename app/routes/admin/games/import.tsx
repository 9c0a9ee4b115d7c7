import { data, type ShouldRevalidateFunction } from "react-router";
import { FILE_FAULTS } from "~/features/transfer/file-faults";
import { PreviewStep, UploadStep } from "~/features/transfer/ImportSteps";
import { importUpload, keepUpload, previewUpload } from "~/features/transfer/pending.server";
import { MAX_IMPORT_BYTES, TRANSFER_MESSAGES } from "~/features/transfer/transfer";
import { MAX_BODY_BYTES } from "~/lib/constants";
import { readUploadForm } from "~/lib/http/body.server";
import { failWith } from "~/lib/http/refusal.server";
import { fileOf, isChecked, textOf } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { Dialog } from "~/ui/panel/Dialog";
import { once, panelAction } from "../shell/action.server";
import type { Route } from "./+types/import";

/** With an `upload` the dialog is at its second step, the preview. */
const stepOf = (query: URLSearchParams) => ({
  upload: query.get("upload") ?? "",
  update: query.has("update"),
});

export async function loader({ url }: Route.LoaderArgs) {
  const { upload, update } = stepOf(url.searchParams);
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

async function readBody(request: Request) {
  if (Number(request.headers.get("Content-Length")) > MAX_IMPORT_BYTES + MAX_BODY_BYTES)
    throw FILE_FAULTS.tooLarge();
  return readUploadForm(request);
}

export const action = panelAction(async ({ form, actor, query, toScreen, toDialog }) => {
  const { upload, update } = stepOf(query);
  if (!upload) return toDialog("import", { upload: await keepUpload(fileOf(form, "file")) });
  const options = { update, skipBad: isChecked(form, "skipBad"), mark: textOf(form, "mark") };
  // Two tabs that show one preview send the same form.
  form.set("formId", upload);
  return toScreen(noticeOf(await once(form, () => importUpload(actor, upload, options))));
}, readBody);

/** Spares the operator an upload that would be refused at its end. */
export async function clientAction({ request, serverAction }: Route.ClientActionArgs) {
  const size = fileOf(await request.clone().formData(), "file")?.size ?? 0;
  return size > MAX_IMPORT_BYTES ? data({ error: FILE_FAULTS.tooLarge().message }, 413) : serverAction();
}

/** A preview that has gone out of date is made anew. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionResult, defaultShouldRevalidate }) =>
  Boolean(actionResult?.fields?.mark) || defaultShouldRevalidate;

export default function ImportGames({ loaderData: { upload, update, preview } }: Route.ComponentProps) {
  return (
    <Dialog title={TRANSFER_MESSAGES.title}>
      {preview ? (
        <PreviewStep {...{ upload, update, preview }} />
      ) : (
        <UploadStep isExpired={Boolean(upload)} />
      )}
    </Dialog>
  );
}
