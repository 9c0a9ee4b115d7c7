import { retypeMessage } from "~/lib/input/form";
import { InputField, type InputFieldProps } from "~/ui/Field";
import type { TypedForm } from "~/ui/panel/use-typed-form";

interface SecretFieldProps extends Omit<InputFieldProps, "form"> {
  name: string;
  form: Pick<TypedForm, "errors" | "droppedSecrets">;
  /** For a service's key: whether one is stored. */
  hasKey?: boolean;
}

/**
 * A new password or a key. Its text is never kept, so the field is empty when its form comes back. It then says so,
 * and `editAction` refuses to take the empty field for "leave it as it is".
 */
export function SecretField({ form, hasKey, hint, ...input }: SecretFieldProps) {
  const { name, required } = input;
  const isDropped = form.droppedSecrets.includes(name);
  const keyHint = hasKey
    ? "Boş bırakırsanız kayıtlı anahtar kalır."
    : "Bir daha gösterilmez ve yedeklere girmez.";
  return (
    <>
      <input type="hidden" name="secretFields" value={name} />
      {/* A required field is refused anyway while it is empty. */}
      {isDropped && !required && <input type="hidden" name="dropped" value={name} />}
      <InputField
        type="password"
        autoComplete="new-password"
        error={form.errors[name]}
        hint={isDropped ? `${retypeMessage(name)}.` : (hint ?? keyHint)}
        {...input}
      />
    </>
  );
}
