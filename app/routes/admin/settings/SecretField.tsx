// A service's key is never kept, and an empty one means the stored one. So a form has to know that it had another.
import type { ComponentProps } from "react";
import { fieldError } from "~/lib/http/errors";
import { textOf, ticksOf } from "~/lib/input/form";
import { InputField } from "~/ui/Field";
import type { TypedForm } from "~/ui/panel/use-typed-form";

type HadKey = { hadKey: string };

const RETYPE = "Yazdığınız anahtar güvenlik için geri getirilmedi. Yeniden yazın";

/** Stands among the form's fields in the place of the key. */
export const hadKeyIn = (name: string) => (form: FormData) =>
  textOf(form, name) || ticksOf(form, "lost").includes(name) ? "1" : textOf(form, "hadKey");

/** The key that was typed. Throws if one was typed earlier, and has been lost on the way. */
export function typedKey(
  name: string,
  { form, values, fillIn }: { form: FormData; values: HadKey; fillIn(fields: HadKey): void },
) {
  const key = textOf(form, name);
  if (key || !values.hadKey) return key;
  fillIn({ hadKey: "" });
  throw fieldError(name, `${RETYPE}; vazgeçtiyseniz boş bırakıp yeniden gönderin`);
}

type SecretFieldProps = Omit<ComponentProps<typeof InputField>, "form"> & {
  name: string;
  hasKey: boolean;
  form: Pick<TypedForm<HadKey>, "values" | "errors"> & { start: { values: HadKey } };
};

export function SecretField({ form, hasKey, ...input }: SecretFieldProps) {
  const hadKey = form.start.values.hadKey && form.values.hadKey;
  const usual = hasKey
    ? "Boş bırakırsanız kayıtlı anahtar kalır."
    : "Bir daha gösterilmez ve yedeklere girmez.";
  return (
    <>
      <input type="hidden" name="hadKey" value={hadKey} />
      <InputField
        type="password"
        autoComplete="new-password"
        error={form.errors[input.name]}
        {...input}
        hint={input.hint ?? (hadKey ? `${RETYPE}.` : usual)}
      />
    </>
  );
}
