import type { ComponentProps } from "react";
import { Form } from "react-router";
import { fileOf, textOf } from "~/lib/input/form";
import type { FormOutcome, FormState } from "~/lib/input/form-state";
import { describeValue, type FieldWords } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { Alert, FormError } from "../Alert";
import { Button, ButtonLink } from "../Button";
import { Dialog, DialogFooter } from "../Dialog";
import { Fields } from "../Field";
import { useSubmitting } from "../use-submitting";
import styles from "./EditForm.module.css";
import { historyOfItem, PANEL_LABELS, useCloseUrl } from "./panel";

interface TypedFormProps extends Pick<ComponentProps<"form">, "ref" | "onInput" | "className" | "children"> {
  start: FormState<unknown>;
}

/** A form that `editAction` answers. A button with an `intent` does something other than save. */
export function TypedForm({ start: { formId, base, isRecalled }, children, ...form }: TypedFormProps) {
  const isBusy = Boolean(useSubmitting());
  return (
    <Form
      key={String(isRecalled)}
      method="post"
      encType="multipart/form-data"
      preventScrollReset
      noValidate
      {...form}
    >
      <input type="hidden" name="formId" value={formId} />
      {base !== undefined && <input type="hidden" name="base" value={JSON.stringify(base)} />}
      {/* Enter presses a form's first button, and should save. */}
      <button className="visually-hidden" tabIndex={-1} aria-hidden disabled={isBusy} />
      {children}
    </Form>
  );
}

interface FormMessagesProps<Values> {
  start: FormState<Values>;
  values: Values;
  outcome?: FormOutcome<Values>;
  words: FieldWords;
}

/** What a form has to say above its fields. Where two people changed one field, it shows both values and asks. */
export function FormMessages<Values extends object>({
  start,
  values,
  outcome,
  words,
}: FormMessagesProps<Values>) {
  return (
    <>
      <Alert tone="warning">{!outcome && start.note}</Alert>
      <FormError error={outcome?.error} />
      {Object.entries(outcome?.clashes ?? {}).map(([name, { theirs, choice: chosen }]) => (
        <fieldset key={name + theirs} className={styles.clash}>
          <legend>{words.labels[name]}</legend>
          <input type="hidden" name={`seen.${name}`} value={theirs} />
          {[
            ["mine", "Sizin yazdığınız", String(Reflect.get(values, name))],
            ["theirs", "Şu an kayıtlı olan", theirs],
          ].map(([choice, whose, value]) => (
            <label key={choice}>
              <input type="radio" name={`keep.${name}`} value={choice} defaultChecked={choice === chosen} />
              <span>
                <small>{whose}</small> {describeValue(words, name, value)}
              </span>
            </label>
          ))}
        </fieldset>
      ))}
    </>
  );
}

interface EditFormProps extends TypedFormProps {
  title: string;
  submitLabel: string;
  /** The item that is edited, unless it is new. */
  itemId?: string;
  hasPreview?: boolean;
}

/** The frame of a dialog that adds or edits something. */
export function EditForm({ title, submitLabel, itemId, hasPreview, children, ...form }: EditFormProps) {
  const closeTo = useCloseUrl();
  const sent = useSubmitting();
  return (
    <Dialog title={title} closeTo={closeTo}>
      <TypedForm {...form}>
        <Fields>
          {children}
          {itemId && (
            <a href={historyOfItem(itemId)} target="_blank" className={styles.history}>
              Geçmişini yeni sekmede aç
            </a>
          )}
          <DialogFooter>
            {hasPreview && (
              <span className="without-script">
                <Button name="intent" value="preview" tone="quiet">
                  Önizle
                </Button>
              </span>
            )}
            <ButtonLink to={closeTo}>{PANEL_LABELS.cancel}</ButtonLink>
            <Button tone="primary" disabled={Boolean(sent)} busy={sent && !textOf(sent, "intent")}>
              {sent && fileOf(sent, "image") ? MESSAGES.loading : submitLabel}
            </Button>
          </DialogFooter>
        </Fields>
      </TypedForm>
    </Dialog>
  );
}
