import { useActionData } from "react-router";
import { keepUploaded, UPLOADED_NAME } from "~/features/backups/live-restore.server";
import { receiveFile } from "~/lib/http/large-file.server";
import type { Refusal } from "~/lib/http/refusal";
import { InputField } from "~/ui/Field";
import { DialogForm } from "~/ui/panel/ConfirmDialog";
import { Dialog } from "~/ui/panel/Dialog";
import { panelAction } from "../shell/action.server";

export const action = panelAction(
  async ({ toDialog }) => toDialog("restore", { name: UPLOADED_NAME }),
  (request) => receiveFile(request, keepUploaded).then(() => new FormData()),
);

export default function UploadBackup() {
  return (
    <Dialog title="Dosyadan Geri Yükle">
      <DialogForm failure="Dosya yüklenemedi" submitLabel="Yükle" encType="multipart/form-data">
        <InputField
          name="file"
          type="file"
          label="Yedek dosyası"
          error={useActionData<Refusal>()?.fields?.file}
          hint="'Yedeği İndir' ile aldığınız .tar.gz dosyası. Büyük bir dosya dakikalar sürebilir. Sonraki adımda onaylamadan hiçbir şey değişmez."
        />
      </DialogForm>
    </Dialog>
  );
}
