import { useEffect, useRef, type ReactNode } from "react";
import { useOutlet } from "react-router";

/** Shows a child route over its children, which are inert meanwhile and get the focus back afterwards. */
export function DialogHost({ children }: { children: ReactNode }) {
  const dialog = useOutlet();
  const isOpen = dialog !== null;
  const host = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLElement>(null);

  useEffect(() => {
    if (isOpen || !opener.current) return;
    // A deleted row has taken its button along.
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
        {children}
      </div>
      {dialog}
    </>
  );
}
