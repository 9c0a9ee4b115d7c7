import { useContext, useEffect, useRef, useState, type ReactNode } from "react";
import { Form, Link, useLocation } from "react-router";
import { MESSAGES } from "~/lib/http/messages";
import { alertOf, type Failure } from "~/lib/http/refusal";
import { changeSearch } from "~/lib/http/search-params";
import { fileOf, textOf } from "~/lib/input/form";
import { Alert, FormError } from "../Alert";
import { Button, ButtonRow } from "../Button";
import { Fields } from "../Field";
import { useHydrated } from "../use-browser-value";
import { useSubmitting } from "../use-submitting";
import { CancelLink, Dialog, DialogFooter } from "./Dialog";
import styles from "./EditForm.module.css";
import { FieldValue } from "./FieldValue";
import { PANEL_LABELS, PanelContext } from "./panel";
import { clearTyped, recallFiles } from "./typed-store";
import type { TypedForm } from "./use-typed-form";

type AnyForm = Omit<TypedForm, "field" | "flag">;

/** Names the fields of its form that a draft may hold while the operator signs in again, and whose they are. */
export function KeptFields({ names }: { names: string[] }) {
  const { adminId } = useContext(PanelContext);
  return (
    <>
      <input type="hidden" name="kept" value={names.join(" ")} />
      <input type="hidden" name="typedBy" value={adminId} />
    </>
  );
}

/** Where two people changed one field, it shows both values to choose from. */
function Clashes({ form: { outcome, values, words } }: { form: AnyForm }) {
  return Object.entries(outcome?.clashes ?? {}).map(([name, { theirs, choice: chosen }]) => (
    <fieldset key={name + theirs} className={styles.clash}>
      <legend>{words.labels[name]}</legend>
      <input type="hidden" name={`seen.${name}`} value={theirs} />
      {[
        ["mine", "Sizin Yazdığınız", Reflect.get(values, name)],
        ["theirs", "Şu An Kayıtlı Olan", theirs],
      ].map(([choice, whose, value]) => (
        <label key={choice}>
          <input type="radio" name={`keep.${name}`} value={choice} defaultChecked={choice === chosen} />
          <div>
            <small>{whose}</small> <FieldValue words={words} name={name} value={value} />
          </div>
        </label>
      ))}
    </fieldset>
  ));
}

function putFiles(form: HTMLFormElement, address: string, adminId?: string) {
  for (const [name, files] of Object.entries(recallFiles(address, adminId))) {
    const input = form.elements.namedItem(name);
    const list = new DataTransfer();
    for (const file of files) list.items.add(file);
    if (input instanceof HTMLInputElement) input.files = list.files;
  }
}

/** Sets only the fields that the server filled in, and brings an error into view. */
function showOutcome(form: HTMLFormElement, outcome: AnyForm["outcome"]) {
  for (const group of form.querySelectorAll<HTMLDetailsElement>("[data-unfolds]")) group.open = true;
  for (const [name, value] of Object.entries(outcome?.filledIn ?? {})) {
    const fields = form.querySelectorAll<HTMLInputElement>(`[name="${name}"]`);
    for (const field of fields)
      if (field.type === "checkbox")
        field.checked = Array.isArray(value) ? value.includes(field.value) : Boolean(value);
      else field.value = String(value);
    // The busy button has lost the focus, unless the operator went on typing elsewhere.
    if (!form.querySelector("input:focus, textarea:focus")) fields[0]?.focus();
  }
  if (!outcome?.error) return;
  form.querySelector<HTMLElement>("[aria-invalid]")?.focus({ preventScroll: true });
  form.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
}

interface EditFormProps {
  form: AnyForm;
  failure: Failure;
  submitLabel?: string;
  className?: string;
  children: ReactNode;
}

/** A form whose action is an `editAction`. */
function FormBody({ form, failure, className, isQuiet, children }: EditFormProps & { isQuiet?: boolean }) {
  const { address, start, outcome, onInput } = form;
  const ref = useRef<HTMLFormElement>(null);
  const isBusy = Boolean(useSubmitting());
  const isHydrated = useHydrated();
  const { search } = useLocation();
  useEffect(() => {
    if (!ref.current) return;
    if (isHydrated) {
      if (start.isRecalled) putFiles(ref.current, address, start.adminId);
      showOutcome(ref.current, outcome);
    }
    ref.current.dispatchEvent(new Event("input", { bubbles: true }));
  }, [address, start, outcome, isHydrated]);

  return (
    <Form
      key={form.version}
      ref={ref}
      method="post"
      encType="multipart/form-data"
      className={className}
      preventScrollReset
      noValidate
      // Only a save changes what is stored, and that ends in a redirect.
      defaultShouldRevalidate={false}
      onInput={({ currentTarget }) => onInput(currentTarget)}
    >
      {/* Once scripts run, the tab keeps the form, and it needs no draft. */}
      {!isHydrated && (
        <KeptFields names={["formId", "base", "secretFields", "dropped", ...Object.keys(start.values)]} />
      )}
      <input type="hidden" name="formId" value={start.formId} />
      {start.base && <input type="hidden" name="base" value={JSON.stringify(start.base)} />}
      {/* Enter presses a form's first button, and should save. */}
      <button className="visually-hidden" tabIndex={-1} aria-hidden disabled={isBusy} />
      <Fields>
        {start.isRecalled && !outcome && !isQuiet && (
          <Alert tone="warning">
            {start.isUnanswered
              ? "Bunları göndermiştiniz, ama yanıt gelmemişti. Kaydedilmiş de olabilirler."
              : "Daha önce yazıp kaydetmedikleriniz geri getirildi."}{" "}
            <Link
              to={address + changeSearch(search, { draft: "", pick: "" })}
              onClick={() => clearTyped(address)}
              preventScrollReset
              replace
            >
              Bunlardan Vazgeç
            </Link>
          </Alert>
        )}
        <FormError error={alertOf(failure, outcome)} />
        <Clashes form={form} />
        {children}
      </Fields>
    </Form>
  );
}

function SaveButton({ label = PANEL_LABELS.save }: { label?: string }) {
  const sent = useSubmitting();
  return (
    <Button tone="primary" disabled={Boolean(sent)} busy={sent && !textOf(sent, "intent")}>
      {sent && fileOf(sent, "image") ? MESSAGES.loading : label}
    </Button>
  );
}

/** A button that sends the form for something other than saving it. */
export function IntentButton({ intent, ...button }: { intent: string } & Parameters<typeof Button>[0]) {
  const sent = useSubmitting();
  const isBusy = sent?.get("intent") === intent;
  return <Button name="intent" value={intent} disabled={Boolean(sent)} busy={isBusy} {...button} />;
}

/** A form on a screen rather than in a dialog. Give its `Screen` `hasForm`. `buttons` follow the one that saves. */
export function EditForm({ buttons, children, ...props }: EditFormProps & { buttons?: ReactNode }) {
  return (
    <FormBody {...props}>
      {children}
      <ButtonRow>
        <SaveButton label={props.submitLabel} />
        {buttons}
      </ButtonRow>
    </FormBody>
  );
}

interface EditDialogProps extends EditFormProps {
  title: string;
  /** Where the history of the item is, unless it is new. */
  historyUrl?: string;
  hasPreview?: boolean;
  size?: "large";
}

/** A dialog that adds or edits something. */
export function EditDialog({ title, historyUrl, hasPreview, size, children, ...props }: EditDialogProps) {
  // After the picker or a new sign-in the operator expects the typed text, so its return needs no warning.
  const draft = new URLSearchParams(useLocation().search).get("draft");
  const { notice } = useContext(PanelContext);
  // A reload has the same address as the way back from the picker, but with scripts only a reload is a page load.
  const isHydrated = useHydrated();
  const [isPageLoad] = useState(!isHydrated);
  const isBackFromPicker = draft === props.form.start.formId && !(isPageLoad && isHydrated);
  const isExpected = isBackFromPicker || notice !== undefined;
  return (
    <Dialog title={title} size={size}>
      <FormBody {...props} isQuiet={isExpected}>
        {children}
        {historyUrl && (
          <a href={historyUrl} target="_blank" className={styles.history}>
            Geçmişini Yeni Sekmede Aç
          </a>
        )}
        <DialogFooter>
          {hasPreview && (
            <span className="without-script">
              <IntentButton intent="preview" tone="quiet">
                Önizle
              </IntentButton>
            </span>
          )}
          <CancelLink onClick={() => clearTyped(props.form.address)} />
          <SaveButton label={props.submitLabel} />
        </DialogFooter>
      </FormBody>
    </Dialog>
  );
}
