import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import { Form, useLocation, useSubmit } from "react-router";
import { MAX_SEARCH_CHARS } from "~/lib/constants";
import { Button } from "./Button";
import styles from "./FilterForm.module.css";

interface FilterFormProps {
  /** Where it leads. The fields are added to this address's own query, which a GET form would drop. */
  to: string;
  /** The button's text, where no script sends the form at each change. */
  submitLabel: string;
  children: ReactNode;
}

/** Whether the operator changed it before hydration, when nothing was listening. */
const isChanged = (field: Element) =>
  field instanceof HTMLSelectElement
    ? [...field.options].some((option) => option.defaultSelected && !option.selected)
    : field instanceof HTMLInputElement && field.value !== field.defaultValue;

function fillFrom(search: string, form: HTMLFormElement) {
  const params = new URLSearchParams(search);
  for (const field of form.elements) {
    if (field instanceof HTMLSelectElement) {
      field.selectedIndex = Math.max(
        0,
        [...field.options].findIndex(({ value }) => value === params.get(field.name)),
      );
    } else if (field instanceof HTMLInputElement && field !== document.activeElement) {
      field.value = params.get(field.name) ?? "";
    }
  }
}

/** A search box or a filter whose values live in the address. */
export function FilterForm({ to, submitLabel, children }: FilterFormProps) {
  const ref = useRef<HTMLFormElement>(null);
  const submit = useSubmit();
  const { search } = useLocation();
  const { pathname, searchParams, hash } = new URL(to, "http://localhost");

  const send = (form: HTMLFormElement) => void submit(form, { replace: true, preventScrollReset: true });
  const sendIfChangedEarly = useEffectEvent(() => {
    if (ref.current && [...ref.current.elements].some(isChanged)) send(ref.current);
  });
  useEffect(() => sendIfChangedEarly(), []);

  // Back or a link changes the address, so the fields have to follow. The focused input keeps what is being typed.
  const shownFor = useRef(search);
  useEffect(() => {
    if (shownFor.current === search) return;
    shownFor.current = search;
    if (ref.current) fillFrom(search, ref.current);
  }, [search]);

  return (
    <Form
      ref={ref}
      action={pathname + hash}
      className={styles.form}
      preventScrollReset
      replace
      onChange={(event) => send(event.currentTarget)}
    >
      {[...searchParams].map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {children}
      <span className="without-script">
        <Button>{submitLabel}</Button>
      </span>
    </Form>
  );
}

interface SearchInputProps {
  name?: string;
  label: string;
  placeholder: string;
  term: string;
}

export function SearchInput({ name = "q", label, placeholder, term }: SearchInputProps) {
  return (
    <input
      type="search"
      name={name}
      aria-label={label}
      placeholder={placeholder}
      defaultValue={term}
      maxLength={MAX_SEARCH_CHARS}
      autoComplete="off"
    />
  );
}
