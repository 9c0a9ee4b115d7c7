// What the forms of the AI service, Telegram and the bucket have in common.
import type { ShouldRevalidateFunction } from "react-router";
import { Alert } from "~/ui/Alert";

export const serviceFailure = ({ intent }: { intent?: string }) =>
  intent === "try" ? "Deneme başarısız" : "Kaydedilemedi";

/** A try changes what is known of the service, although it ends in no redirect. */
export const revalidateAfterTry: ShouldRevalidateFunction = ({ actionResult, defaultShouldRevalidate }) =>
  actionResult ? !actionResult.isLost : defaultShouldRevalidate;

/** What 'Dene' found. Without scripts the page comes back at its top, and the focus brings this into view. */
export function TryResult({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <div tabIndex={-1} autoFocus>
      <Alert tone="success">{text}</Alert>
    </div>
  );
}
