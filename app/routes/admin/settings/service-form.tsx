// What the forms of the AI service, Telegram and the bucket have in common.
import { useActionData, type ShouldRevalidateFunction } from "react-router";
import type { FormOutcome } from "~/lib/input/form";
import { Alert } from "~/ui/Alert";

export const serviceFailure = ({ intent }: { intent?: string }) =>
  intent === "try" ? "Deneme başarısız" : "Kaydedilemedi";

/** 'Dene' changes the service's status without a redirect, so the loader has to run again. */
export const revalidateAfterTry: ShouldRevalidateFunction = ({ actionResult, defaultShouldRevalidate }) =>
  actionResult ? !actionResult.isLost : defaultShouldRevalidate;

/** What 'Dene' found. Without scripts the page comes back at its top, and the focus brings this into view. */
export function TryResult() {
  const text = useActionData<FormOutcome<{ tried: string }>>()?.filledIn?.tried;
  if (!text) return null;
  return (
    <div tabIndex={-1} autoFocus>
      <Alert tone="success">{text}</Alert>
    </div>
  );
}
