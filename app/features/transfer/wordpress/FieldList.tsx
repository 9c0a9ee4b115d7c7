import { formatNumber } from "~/lib/input/format";
import { Button } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { useSubmitting } from "~/ui/use-submitting";
import { UNSAFE_BECAUSE } from "../unsafe-frames";
import type { FieldReport } from "./frames";
import styles from "../Import.module.css";

/** Asks which of the posts' custom fields hold a demo. */
export function FieldList({ fields }: { fields: FieldReport[] }) {
  const sent = useSubmitting();
  const shown = JSON.stringify(fields.flatMap(({ name, isDemo }) => (isDemo ? name : [])));
  return (
    <fieldset key={shown} className={styles.fields}>
      <legend>Demo hangi özel alanda?</legend>
      <Note>
        Katalogda olmayan oyunlar, işaretli alandaki adresten açılır. Bahis sitesine giden bir alanı
        işaretlemeyin.
      </Note>
      <input type="hidden" name="shownFields" value={shown} />
      {fields.map(({ name, posts, example, isDemo, unsafe }) => (
        <label key={name} className={styles.tick}>
          <input
            type="checkbox"
            name="demoField"
            value={name}
            defaultChecked={isDemo}
            disabled={Boolean(unsafe)}
          />
          <span>
            <strong>{name}</strong> {`(${formatNumber(posts)} kayıt)`}
            <small>{`Örnek: ${example}`}</small>
            {unsafe && <small>{`Seçilemez: ${UNSAFE_BECAUSE[unsafe]}.`}</small>}
          </span>
        </label>
      ))}
      <Button name="show" value="game-1" formNoValidate disabled={Boolean(sent)}>
        Önizlemeyi Yenile
      </Button>
    </fieldset>
  );
}
