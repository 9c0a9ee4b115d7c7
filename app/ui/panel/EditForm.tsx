import type { ComponentProps } from "react";
import { Form } from "react-router";
import { fileOf, textOf } from "~/lib/form";
import { MESSAGES } from "~/lib/messages";
import { Button, ButtonLink } from "../Button";
import { Dialog, DialogFooter } from "../Dialog";
import { Fields } from "../Field";
import { useSubmitting } from "../use-submitting";
import { PANEL_LABELS, useDashboardUrl } from "./panel";

interface EditFormProps extends Pick<ComponentProps<"form">, "ref" | "onInput" | "className" | "children"> {
  title: string;
  submitLabel: string;
  formId: string;
}

/** The frame of the game's and the ad's dialogs. A button with an `intent` does something other than save. */
export function EditForm({ title, submitLabel, formId, children, ...form }: EditFormProps) {
  const closeTo = useDashboardUrl()();
  const sent = useSubmitting();
  const isBusy = sent !== undefined;
  return (
    <Dialog title={title} closeTo={closeTo}>
      <Form method="post" encType="multipart/form-data" preventScrollReset replace {...form}>
        <input type="hidden" name="formId" value={formId} />
        {/* Enter presses a form's first button, and should save. */}
        <button className="visually-hidden" tabIndex={-1} aria-hidden disabled={isBusy} />
        <Fields>
          {children}
          <DialogFooter>
            <span className="without-script">
              <Button name="intent" value="preview" tone="quiet">
                Önizle
              </Button>
            </span>
            <ButtonLink to={closeTo}>{PANEL_LABELS.cancel}</ButtonLink>
            <Button tone="primary" disabled={isBusy} busy={sent && !textOf(sent, "intent")}>
              {sent && fileOf(sent, "image") ? MESSAGES.loading : submitLabel}
            </Button>
          </DialogFooter>
        </Fields>
      </Form>
    </Dialog>
  );
}
