import { useRef, useState } from "react";
import { Button } from "~/ui/Button";
import { InputField } from "~/ui/Field";

export function LinkField({ link }: { link: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");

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

  return (
    <InputField
      ref={input}
      label="Bağlantı"
      value={link}
      readOnly
      onFocus={(event) => event.target.select()}
      hint={<span role="status">{outcome || "Bağlantıyı bilen herkes bu raporu şifresiz görebilir."}</span>}
      action={
        <span className="needs-script">
          <Button type="button" tone="primary" onClick={() => void copy()}>
            Kopyala
          </Button>
        </span>
      }
    />
  );
}
