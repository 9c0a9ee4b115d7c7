import { useContext } from "react";
import { useActionData } from "react-router";
import type { Refusal } from "~/lib/http/refusal";
import { InputField, type InputFieldProps } from "~/ui/Field";
import { PanelContext } from "~/ui/panel/panel";
import { AUTH_LABELS, CODE_HINT } from "./labels";

export function CodeField({ hint = CODE_HINT, ...input }: Partial<InputFieldProps>) {
  return (
    <InputField
      name="code"
      label={AUTH_LABELS.code}
      hint={hint}
      autoComplete="one-time-code"
      autoCapitalize="none"
      spellCheck={false}
      aria-required
      {...input}
    />
  );
}

/** Asks again for the password of whoever is signed in, and for their code if they have a second step. */
export function ProofFields({ hint = "Güvenlik için kendi şifrenizi yeniden yazın.", hasOwnCode = false }) {
  const errors = useActionData<Partial<Refusal>>()?.fields;
  const { hasSecondStep } = useContext(PanelContext);
  return (
    <>
      <InputField
        name="currentPassword"
        label={AUTH_LABELS.currentPassword}
        type="password"
        autoComplete="current-password"
        error={errors?.currentPassword}
        hint={hint}
        aria-required
      />
      {/* The second step may have been turned on in another tab. */}
      {(hasSecondStep || (errors?.code && !hasOwnCode)) && <CodeField error={errors?.code} />}
    </>
  );
}
