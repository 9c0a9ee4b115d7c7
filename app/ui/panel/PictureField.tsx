import { useCallback, useEffect, useRef } from "react";
import { ACCEPTED_PICTURE_TYPES, PICTURE_HINT } from "~/lib/input/pictures";
import { Button } from "../Button";
import { InputField } from "../Field";
import { ICONS } from "../Icon";
import { useSubmitting } from "../use-submitting";

interface PictureFieldProps {
  label: string;
  hint?: string;
  formId: string;
  /** Shown beside the field, where the form has no other place for it. */
  error?: string;
  isRefused: boolean;
  /** Where the server has stored the file. From then on the address stands for it. */
  storedAs?: string;
  /** The address at which the browser can show the chosen file. */
  chosen?: string;
  onChoose: (address?: string) => void;
}

/** The file that was chosen last. It comes back with its form, after Back or a new sign-in. */
let lastChosen: { formId: string; file?: File } | undefined;

/** Goes after a form's other fields: a request that is too large is cut inside the file. */
export function PictureField({
  label,
  hint = "Dosya, adresin yerine geçer.",
  formId,
  error,
  isRefused,
  storedAs,
  chosen,
  onChoose,
}: PictureFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const isBusy = Boolean(useSubmitting());

  const choose = useCallback(
    (file?: File) => {
      lastChosen = { formId, file };
      const list = new DataTransfer();
      if (file) list.items.add(file);
      if (input.current && input.current.files?.[0] !== file) input.current.files = list.files;
      onChoose(file && URL.createObjectURL(file));
    },
    [formId, onChoose],
  );
  useEffect(() => {
    if (storedAs) choose();
    else if (lastChosen?.formId === formId && lastChosen.file) choose(lastChosen.file);
  }, [storedAs, formId, choose]);
  useEffect(() => (chosen ? () => URL.revokeObjectURL(chosen) : undefined), [chosen]);

  function remove() {
    choose();
    input.current?.focus();
  }

  return (
    <InputField
      ref={input}
      label={label}
      name="image"
      type="file"
      accept={ACCEPTED_PICTURE_TYPES}
      disabled={isBusy}
      aria-invalid={isRefused || undefined}
      hint={`${PICTURE_HINT} ${hint}`}
      error={error}
      onChange={({ target: { files } }) => choose(files?.[0])}
      action={
        chosen && (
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
