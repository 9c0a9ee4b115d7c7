import { data, useLocation, type ShouldRevalidateFunction } from "react-router";
import { startSending } from "~/features/backups/bucket/send.server";
import { startCopyingPictures } from "~/features/jobs/copy-pictures.server";
import { countUncopied, describeSwitchingOff } from "~/features/jobs/old-site.server";
import { FILE_FAULTS } from "~/features/transfer/file-faults";
import { PreviewStep, UploadStep } from "~/features/transfer/ImportSteps";
import {
  storeChoices,
  storeFrameChoices,
  importUpload,
  keepUpload,
  previewUpload,
} from "~/features/transfer/pending.server";
import { MAX_EXPORT_BYTES, TRANSFER_MESSAGES } from "~/features/transfer/transfer";
import { CHOICES, type Choice, type Choices } from "~/features/transfer/wordpress/post";
import { pageOfPosts } from "~/features/transfer/wordpress/post-list.server";
import { MAX_BODY_BYTES } from "~/lib/constants";
import { readUploadForm } from "~/lib/http/body.server";
import { fieldError } from "~/lib/http/errors";
import { failWith } from "~/lib/http/refusal.server";
import { fileOf, isChecked, textOf } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { reportError } from "~/lib/runtime/faults.server";
import { Dialog } from "~/ui/panel/Dialog";
import { once, panelAction, panelOf } from "../shell/action.server";
import { redirectWithNotice } from "../shell/notices.server";
import type { Route } from "./+types/import";

/** With an `upload` the dialog is at its second step, the preview. */
const stepOf = (query: URLSearchParams) => ({
  upload: query.get("upload") ?? "",
  update: query.has("update"),
});

export async function loader({ url }: Route.LoaderArgs) {
  const { upload, update } = stepOf(url.searchParams);
  const preview = await previewUpload(upload, { update }).catch(failWith());
  if (!preview?.moving) return { upload, update, preview };
  const list = await pageOfPosts(preview.moving.posts, url.searchParams.get("show") ?? "");
  const ownFrames = Object.fromEntries(
    list.items.flatMap(({ at }) => (preview.ownFrames[at] ? [[at, preview.ownFrames[at]]] : [])),
  );
  return {
    upload,
    update,
    list,
    preview: { ...preview, ownFrames, moving: { ...preview.moving, posts: [] } },
  };
}

function noticeOf({ added, updated, pages, skipped, bad }: Awaited<ReturnType<typeof importUpload>>) {
  const parts = [
    added && `${formatNumber(added)} oyun eklendi`,
    updated && `${formatNumber(updated)} oyun güncellendi`,
    pages && `${formatNumber(pages)} yazı aktarıldı`,
    skipped + bad && `${formatNumber(skipped + bad)} ${pages === undefined ? "satır" : "kayıt"} atlandı`,
  ];
  return parts.filter(Boolean).join(", ") || "Değişen bir şey olmadı";
}

const MAX_BYTES = MAX_EXPORT_BYTES + MAX_BODY_BYTES;

async function readBody(request: Request) {
  if (Number(request.headers.get("Content-Length")) > MAX_BYTES) throw FILE_FAULTS.tooLarge();
  return readUploadForm(request, "admin", MAX_BYTES);
}

/** The posts whose choice differs from the one that the preview showed. */
const choicesIn = (form: FormData): Choices =>
  Object.fromEntries(
    [...form].flatMap(([name, choice]) => {
      const at = /^post\.(\d+)$/.exec(name)?.[1];
      return at && Object.hasOwn(CHOICES, String(choice)) && choice !== form.get(`was.${at}`)
        ? [[at, choice as Choice]]
        : [];
    }),
  );

/** The ticked fields and frames, and whether they differ from those that the preview showed. */
function frameChoicesIn(form: FormData) {
  const shownFields = textOf(form, "shownFields");
  const demoFields = shownFields ? form.getAll("demoField").map(String) : undefined;
  const frames = [...form].flatMap(([name, was]) => {
    const at = /^wasOwn\.(\d+)$/.exec(name)?.[1];
    return at ? { at, isKept: form.has(`own.${at}`), wasKept: was === "true" } : [];
  });
  return {
    demoFields,
    ownFrames: Object.fromEntries(frames.map(({ at, isKept }) => [at, isKept])),
    hasNewFields: demoFields !== undefined && JSON.stringify(demoFields) !== shownFields,
    hasNewFrames: frames.some(({ isKept, wasKept }) => isKept !== wasKept),
  };
}

export const action = panelAction(async (args) => {
  const { form, actor, query, context, toScreen, toDialog } = args;
  const { upload, update } = stepOf(query);
  if (!upload) return toDialog("import", { upload: await keepUpload(fileOf(form, "file")) });
  const choices = choicesIn(form);
  const show = textOf(form, "show");
  const { hasNewFields, hasNewFrames, ...frameChoices } = frameChoicesIn(form);
  function store() {
    storeChoices(upload, choices);
    storeFrameChoices(upload, frameChoices);
  }
  if (show) {
    store();
    return toDialog("import", { upload, update: Number(update), show });
  }
  // A field changes what many posts become, so the operator sees that first.
  if (hasNewFields) {
    store();
    throw fieldError("checksum", TRANSFER_MESSAGES.fieldsChanged, "conflict");
  }
  // The preview's checksum doesn't cover a choice that was made after it.
  const checksum = Object.keys(choices).length > 0 || hasNewFrames ? "" : textOf(form, "checksum");
  // Two tabs that show one preview send the same form.
  form.set("formId", upload);
  const result = await once(form, () => {
    store();
    return importUpload(actor, upload, { update, skipBad: isChecked(form, "skipBad"), checksum });
  });
  if (result.pages === undefined) return toScreen(noticeOf(result));
  // The old site is about to be switched off, so a move ends with a backup to the bucket.
  if ((await countUncopied()) === 0) {
    await startSending().catch(reportError);
    const { isSafe, text } = await describeSwitchingOff();
    return toScreen({ text: `${noticeOf(result)}. ${text}`, ...(!isSafe && { tone: "warning" }) });
  }
  try {
    await startCopyingPictures(actor, startSending);
    return await redirectWithNotice(context, panelOf(args, "").screen.dialogUrl("job"), noticeOf(result));
  } catch (error) {
    return toScreen({
      text: `${noticeOf(result)}. Resimler henüz kopyalanmadı: ${reportError(error).message}`,
      tone: "warning",
    });
  }
}, readBody);

/** Spares the operator an upload that would be refused at its end. */
export async function clientAction({ request, serverAction }: Route.ClientActionArgs) {
  const size = fileOf(await request.clone().formData(), "file")?.size ?? 0;
  return size > MAX_EXPORT_BYTES ? data({ error: FILE_FAULTS.tooLarge().message }, 413) : serverAction();
}

/** A preview that has gone out of date is made anew. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionResult, defaultShouldRevalidate }) =>
  Boolean(actionResult?.fields?.checksum ?? actionResult?.fields?.skipBad) || defaultShouldRevalidate;

export default function ImportGames({ loaderData: { upload, update, preview, list } }: Route.ComponentProps) {
  // The key makes each step, and each page of posts, start at its top.
  return (
    <Dialog key={useLocation().search} title={TRANSFER_MESSAGES.title}>
      {preview ? (
        <PreviewStep upload={upload} update={update} preview={preview} list={list} />
      ) : (
        <UploadStep isExpired={Boolean(upload)} />
      )}
    </Dialog>
  );
}
