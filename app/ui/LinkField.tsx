import { useRef, useState } from "react";
import { Button } from "./Button";
import { InputField } from "./Field";
import { ICONS } from "./Icon";
import { useHydrated } from "./use-browser-value";

interface LinkFieldProps {
  label: string;
  link: string;
  hint?: string;
  /** With this, a browser that has a share sheet gets a button that opens it. */
  shareTitle?: string;
}

/** An address to pass on. Without scripts it is selected and copied by hand. */
export function LinkField({ label, link, hint, shareTitle }: LinkFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  const hasShareSheet = useHydrated() && "share" in navigator;

  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("Bağlantı kopyalandı.");
    } catch {
      // There is no clipboard without https, and a browser may refuse it.
      setOutcome("Tarayıcı kopyalamaya izin vermedi. Seçili bağlantıyı kendiniz kopyalayın.");
    }
  }

  async function share() {
    try {
      await navigator.share({ title: shareTitle, url: link });
    } catch (error) {
      const isCancelled = error instanceof Error && error.name === "AbortError";
      if (!isCancelled) await copy();
    }
  }

  return (
    <InputField
      ref={input}
      label={label}
      value={link}
      readOnly
      onFocus={(event) => event.target.select()}
      hint={<span role="status">{outcome || hint}</span>}
      action={
        <>
          <span className="needs-script">
            <Button type="button" tone="primary" aria-label={`Kopyala: ${label}`} onClick={() => void copy()}>
              Kopyala
            </Button>
          </span>
          {shareTitle && hasShareSheet && (
            <Button
              type="button"
              icon={ICONS.share}
              aria-label={`Paylaş: ${label}`}
              onClick={() => void share()}
            />
          )}
        </>
      }
    />
  );
}
