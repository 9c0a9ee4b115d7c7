import { useContext, useEffect, useRef, type ReactNode } from "react";
import { useActionData, useOutlet } from "react-router";
import { alertOf, type Failure, type Refusal } from "~/lib/http/refusal";
import { Page } from "../Panel";
import { PanelContext, useEndOfNotice } from "./panel";
import { ErrorToast, Tabs } from "./Shell";

interface ScreenProps {
  /** Replaces the section's name. */
  title?: string;
  actions?: ReactNode;
  failure?: Failure;
  /** It has an `EditForm`, which shows a refusal itself. */
  hasForm?: boolean;
  children: ReactNode;
}

/**
 * The frame of every screen: its heading and tabs, the refusal of its action, and its dialogs. Under a dialog it is
 * inert, and it gets the focus back afterwards.
 */
export function Screen({ title, actions, failure = "İşlem yapılamadı", hasForm, children }: ScreenProps) {
  const { heading, tabs } = useContext(PanelContext);
  const alert = alertOf(failure, useActionData<Refusal>());
  useEndOfNotice(alert);
  const dialog = useOutlet();
  const isOpen = dialog !== null;
  const host = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLElement>(null);

  useEffect(() => {
    if (isOpen || !opener.current) return;
    // The button is gone if its row was deleted.
    (opener.current.isConnected ? opener.current : host.current)?.focus({ preventScroll: true });
  }, [isOpen]);

  return (
    <>
      <div
        ref={host}
        inert={isOpen}
        tabIndex={-1}
        style={{ outline: "none" }}
        onFocus={({ target }) => (opener.current = target)}
      >
        <Page title={title ?? heading} actions={actions}>
          {tabs.length > 0 && <Tabs label={`${heading} bölümleri`} links={tabs} />}
          {children}
        </Page>
      </div>
      {dialog}
      {alert && !hasForm && <ErrorToast>{alert}</ErrorToast>}
    </>
  );
}
