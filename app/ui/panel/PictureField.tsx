import { useEffect, useRef } from "react";
import { ACCEPTED_PICTURE_TYPES, PICTURE_HINT } from "~/lib/pictures";
import { Button } from "../Button";
import { InputField } from "../Field";
import { ICONS } from "../Icon";
import { useSubmitting } from "../use-submitting";

interface PictureFieldProps {
  label: string;
  isRefused: boolean;
  /** Where the server has stored the file. From then on the address stands for it. */
  storedAs?: string;
  /** The address at which the browser can show the chosen file. */
  chosen?: string;
  onChoose: (address?: string) => void;
}

/** Goes after a form's other fields: a request that is too large is cut inside the file. */
export function PictureField({ label, isRefused, storedAs, chosen, onChoose }: PictureFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const isBusy = Boolean(useSubmitting());

  useEffect(() => {
    if (!storedAs || !input.current) return;
    input.current.value = "";
    onChoose(undefined);
  }, [storedAs, onChoose]);
  useEffect(() => (chosen ? () => URL.revokeObjectURL(chosen) : undefined), [chosen]);

  function remove() {
    if (input.current) input.current.value = "";
    input.current?.focus();
    onChoose(undefined);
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
      hint={`${PICTURE_HINT} Dosya, adresin yerine geçer.`}
      onChange={({ target: { files } }) => onChoose(files?.[0] && URL.createObjectURL(files[0]))}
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
