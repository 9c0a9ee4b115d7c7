import type { ReactNode } from "react";
import { Form } from "react-router";
import { Alert } from "../Alert";
import { Button, ButtonLink } from "../Button";
import { Dialog, DialogFooter } from "../Dialog";
import { Fields } from "../Field";
import { useSubmitting } from "../use-submitting";
import { PANEL_LABELS } from "./labels";
import { useDashboardUrl } from "./paths";

interface ConfirmDialogProps {
  title: string;
  question: string;
  /** Without it there is nothing to confirm, and `question` says why. */
  confirmLabel?: string;
  tone?: "primary" | "danger";
  error?: string;
  children?: ReactNode;
}

export function ConfirmDialog({
  title,
  question,
  confirmLabel,
  tone = "primary",
  error,
  children,
}: ConfirmDialogProps) {
  const closeTo = useDashboardUrl()();
  const isBusy = Boolean(useSubmitting());
  return (
    <Dialog title={title} closeTo={closeTo} size="small">
      <Form method="post" preventScrollReset replace>
        <Fields>
          <Alert>{error}</Alert>
          <p>{question}</p>
          {children}
          <DialogFooter>
            <ButtonLink to={closeTo}>{PANEL_LABELS.cancel}</ButtonLink>
            {confirmLabel && (
              <Button tone={tone} busy={isBusy}>
                {confirmLabel}
              </Button>
            )}
          </DialogFooter>
        </Fields>
      </Form>
    </Dialog>
  );
}
