import { useRef } from "react";
import { ACCEPTED_PICTURE_TYPES, PICTURE_HINT } from "~/lib/input/pictures";
import { Button } from "../Button";
import { InputField } from "../Field";
import { ICONS } from "../Icon";
import { useSubmitting } from "../use-submitting";
import type { TypedForm } from "./use-typed-form";

interface PictureFieldProps {
  form: Pick<TypedForm, "errors" | "chosenPicture">;
  label: string;
  hint?: string;
}

/** Goes after a form's other fields: a request that is too large is cut inside the file. */
export function PictureField({ form, label, hint = "Dosya, adresin yerine geçer." }: PictureFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const isBusy = Boolean(useSubmitting());

  function remove() {
    if (!input.current) return;
    input.current.value = "";
    input.current.dispatchEvent(new Event("input", { bubbles: true }));
    input.current.focus();
  }

  return (
    <InputField
      ref={input}
      label={label}
      name="image"
      type="file"
      accept={ACCEPTED_PICTURE_TYPES}
      disabled={isBusy}
      hint={`${PICTURE_HINT} ${hint}`}
      error={form.errors.image}
      action={
        form.chosenPicture && (
          <Button
            type="button"
            icon={ICONS.close}
            aria-label="Dosyayı kaldır"
            disabled={isBusy}
            onClick={remove}
          />
        )
      }
    />
  );
}
