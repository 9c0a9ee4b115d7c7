import { useContext, type ReactNode } from "react";
import { Form, useActionData, type FormProps } from "react-router";
import { TRASH_DAYS } from "~/lib/constants";
import { alertOf, type Failure, type Refusal } from "~/lib/http/refusal";
import { Alert } from "../Alert";
import { Button } from "../Button";
import { Note } from "../Card";
import { Fields } from "../Field";
import { useSubmitting } from "../use-submitting";
import { CancelLink, Dialog, DialogFooter } from "./Dialog";
import { PANEL_LABELS, PanelContext } from "./panel";

interface DialogFormProps extends Pick<FormProps, "action" | "encType" | "children"> {
  failure: Failure;
  /** Shown in place of the refusal's own cause. */
  cause?: string;
  /** Without it, the dialog has no submit button. */
  submitLabel?: string;
  /** For a dialog whose closing undoes nothing. */
  cancelLabel?: string;
  tone?: "primary" | "danger";
  /** They stand between 'İptal' and the button that sends. */
  buttons?: ReactNode;
}

/** A dialog's form whose typed values are not kept, unlike an `EditDialog`'s. */
export function DialogForm({
  failure,
  cause,
  submitLabel,
  cancelLabel,
  tone,
  buttons,
  children,
  ...form
}: DialogFormProps) {
  const isBusy = Boolean(useSubmitting());
  const refused = useActionData<Refusal>();
  return (
    <Form method="post" preventScrollReset replace {...form}>
      <input type="hidden" name="formId" value={useContext(PanelContext).formId} />
      <Fields>
        <Alert>{alertOf(failure, cause ? { error: cause } : refused)}</Alert>
        {children}
        <DialogFooter>
          <CancelLink label={cancelLabel} />
          {buttons}
          {submitLabel && (
            <Button tone={tone ?? "primary"} busy={isBusy}>
              {submitLabel}
            </Button>
          )}
        </DialogFooter>
      </Fields>
    </Form>
  );
}

type ConfirmDialogProps = DialogFormProps & { title: string; question: string };

export function ConfirmDialog({ title, question, children, ...form }: ConfirmDialogProps) {
  return (
    <Dialog title={title} size="small">
      <DialogForm {...form}>
        <p>{question}</p>
        {children}
      </DialogForm>
    </Dialog>
  );
}

export function DeleteDialog({ names, ...dialog }: ConfirmDialogProps & { names: string[] }) {
  return (
    <ConfirmDialog {...dialog} submitLabel={PANEL_LABELS.delete} tone="danger">
      <strong>{names.join(", ")}</strong>
      <Note>
        {TRASH_DAYS} gün boyunca çöp kutusundan geri alabilirsiniz. Geçmiş günlerin raporları değişmez.
      </Note>
    </ConfirmDialog>
  );
}
