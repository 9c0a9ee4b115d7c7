import { useContext, useEffect, useRef, type MouseEvent, type ReactNode } from "react";
import { Form } from "react-router";
import { formatNumber } from "~/lib/input/format";
import { Button } from "../Button";
import { ICONS } from "../Icon";
import { KeptFields } from "./EditForm";
import { PanelContext, useScreen } from "./panel";
import styles from "./Selection.module.css";

// The rows hold forms of their own, so their checkboxes join this one by its id.
const FORM_ID = "selection";

export function RowCheck({ id, name }: { id: string; name: string }) {
  const isTicked = useContext(PanelContext).ticked?.ids.includes(id);
  return (
    <label className={styles.check}>
      <input
        type="checkbox"
        form={FORM_ID}
        name="id"
        value={id}
        defaultChecked={isTicked}
        aria-label={`Seç: ${name}`}
      />
    </label>
  );
}

function tickPage({ currentTarget }: MouseEvent<HTMLButtonElement>) {
  for (const field of currentTarget.form?.elements ?? [])
    if (field instanceof HTMLInputElement && field.name === "id") field.checked = true;
}

interface SelectionProps {
  label: string;
  list?: string;
  /** Lets the selection reach past the page. `ofWhat` is as in "oyunun", and `filter` changes with what matches. */
  all?: { total: number; ofWhat: string; filter: string };
  /** The actions for the selected rows. */
  buttons: ReactNode;
  children: ReactNode;
}

/** Goes around rows that have a `RowCheck`. CSS shows its bar while one is ticked. */
export function Selection({ label, list, all, buttons, children }: SelectionProps) {
  const form = useRef<HTMLFormElement>(null);
  const { notice, ticked } = useContext(PanelContext);
  const firstNotice = useRef(notice);
  // A new notice means that the action has finished, so the selection is cleared.
  useEffect(() => {
    if (notice && notice !== firstNotice.current) form.current?.reset();
  }, [notice]);

  return (
    <div className={styles.selection}>
      {all && (
        <label className={styles.all}>
          <input
            key={`${all.filter} ${all.total}`}
            type="checkbox"
            form={FORM_ID}
            name="all"
            value={all.total}
            defaultChecked={ticked?.isAll}
          />
          Eşleşen {formatNumber(all.total)} {all.ofWhat} tümünü seç
        </label>
      )}
      {children}
      <Form
        ref={form}
        id={FORM_ID}
        method="post"
        action={useScreen(list).url()}
        aria-label={label}
        className={styles.bar}
        preventScrollReset
      >
        <KeptFields names={["id", "all"]} />
        <strong>Seçilenler:</strong>
        {buttons}
        {!all && (
          <span className="needs-script">
            <Button type="button" tone="quiet" onClick={tickPage}>
              Tümünü Seç
            </Button>
          </span>
        )}
        <Button type="reset" tone="quiet" icon={ICONS.close} aria-label="Seçimi kaldır" />
      </Form>
    </div>
  );
}
