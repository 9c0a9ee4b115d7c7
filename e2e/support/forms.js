// Reads a page's forms as a browser without scripts does.
import { DomUtils, parseDocument } from "htmlparser2";

export const all = (root, isWanted) => DomUtils.findAll(isWanted, root.children);
export const named = (root, ...names) => all(root, ({ name }) => names.includes(name));
export const typeOf = ({ name, attribs }) => attribs.type ?? (name === "input" ? "text" : name);
export const fieldsOf = (form) =>
  named(form, "input", "textarea", "select").filter(
    ({ attribs }) => attribs.name && !("disabled" in attribs),
  );

export function valueOf(field) {
  if (field.name === "textarea") return DomUtils.textContent(field).replace(/^\n/, "").replaceAll("\r", "");
  const options = named(field, "option");
  const { attribs } = options.find((option) => "selected" in option.attribs) ?? options[0] ?? field;
  return attribs.value ?? (attribs.type === "checkbox" ? "on" : "");
}

const isSent = (field) =>
  /checkbox|radio/.test(typeOf(field)) ? "checked" in field.attribs : typeOf(field) !== "file";

/** What the page's editing form sends when nothing is typed in it. */
export function untouchedFields(html) {
  const form = named(parseDocument(html), "form").findLast((form) =>
    fieldsOf(form).some(({ attribs }) => attribs.name === "base"),
  );
  const fields = {};
  for (const field of fieldsOf(form).filter(isSent)) (fields[field.attribs.name] ??= []).push(valueOf(field));
  return fields;
}
