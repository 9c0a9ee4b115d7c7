import type { ReactNode } from "react";
import { Form, useActionData } from "react-router";
import { TRASH_DAYS } from "~/lib/constants";
import type { Refusal } from "~/lib/http/refusal";
import { Alert } from "../Alert";
import { Button, ButtonLink } from "../Button";
import { Note } from "../Card";
import { Dialog, DialogFooter } from "../Dialog";
import { Fields } from "../Field";
import { useSubmitting } from "../use-submitting";
import { PANEL_LABELS, useCloseUrl } from "./panel";

interface ConfirmDialogProps {
  title: string;
  question: string;
  /** Without it there is nothing to confirm, and `question` says why. */
  confirmLabel?: string;
  tone?: "primary" | "danger";
  /** For an action that must do its work once, however often it is sent. */
  formId?: string;
  children?: ReactNode;
}

export function ConfirmDialog({ title, question, confirmLabel, tone, formId, children }: ConfirmDialogProps) {
  const closeTo = useCloseUrl();
  const isBusy = Boolean(useSubmitting());
  return (
    <Dialog title={title} closeTo={closeTo} size="small">
      <Form method="post" preventScrollReset replace>
        {formId && <input type="hidden" name="formId" value={formId} />}
        <Fields>
          <Alert>{useActionData<Refusal>()?.error}</Alert>
          <p>{question}</p>
          {children}
          <DialogFooter>
            <ButtonLink to={closeTo}>{PANEL_LABELS.cancel}</ButtonLink>
            {confirmLabel && (
              <Button tone={tone ?? "primary"} busy={isBusy}>
                {confirmLabel}
              </Button>
            )}
          </DialogFooter>
        </Fields>
      </Form>
    </Dialog>
  );
}

export function DeleteDialog({ names, ...dialog }: ConfirmDialogProps & { names: string[] }) {
  return (
    <ConfirmDialog {...dialog} confirmLabel={PANEL_LABELS.delete} tone="danger">
      <strong>{names.join(", ")}</strong>
      <Note>
        {TRASH_DAYS} gün boyunca çöp kutusundan geri alabilirsiniz. Geçmiş günlerin raporları değişmez.
      </Note>
    </ConfirmDialog>
  );
}
