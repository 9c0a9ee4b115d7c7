// The styles of pasted or imported HTML. They are read from its text, because the server's DOM works none out, and
// a browser drops the properties that only Word knows.
export type Style = Partial<Record<string, string>>;

const withoutComments = (css: string) => css.replace(/\/\*.*?(\*\/|$)|<!--|-->/gs, "");

function parse(declarations: string) {
  const style: Style = {};
  const important: Style = {};
  for (const declaration of withoutComments(declarations).toLowerCase().split(";")) {
    const [name = "", value = "", priority] = declaration.split(/[:!]/).map((part) => part.trim());
    if (!value) continue;
    (priority === "important" ? important : style)[name.replace("decoration-line", "decoration")] = value;
  }
  return { style, important };
}

type Rule = ReturnType<typeof parse> & { names: string[]; weight: number; place: number };

const WEIGHTS: Partial<Record<string, number>> = { "#": 10_000, ".": 100 };
/** Keeps a huge style sheet from being tried whole on every element. */
const MAX_RULES_A_NAME = 20;

/** The rules whose selector is only a tag, classes or an id, each under the last of those names. */
function rulesIn(css: string) {
  const rules = new Map<string, Rule[]>();
  const parts = withoutComments(css).split(/([{}])/);
  let depth = 0;
  for (const [place, part] of parts.entries()) {
    if (part === "}") depth = Math.max(0, depth - 1);
    // What is nested, as in @media, holds only on some screens.
    if (part !== "{" || depth++ > 0 || parts[place + 2] !== "}") continue;
    const declared = parse(parts[place + 1] ?? "");
    for (const selector of parts[place - 1]?.split(";").pop()?.split(",") ?? []) {
      if (!/^[\w.#-]+$/.test(selector.trim())) continue;
      const names = selector.trim().split(/(?=[.#])/);
      const weight = names.reduce((sum, name) => sum + (WEIGHTS[name.charAt(0)] ?? 1), 0);
      const last = names.at(-1) ?? "";
      const earlier = rules.get(last)?.slice(1 - MAX_RULES_A_NAME) ?? [];
      rules.set(last, [...earlier, { ...declared, names, weight, place }]);
    }
  }
  return rules;
}

/** Gives an element's own style, from its attribute and from the style sheet `css`. */
export function stylesFrom(css: string) {
  const rules = rulesIn(css);
  function rulesFor({ localName, id, classList }: Element) {
    const own = new Set([localName, `#${id}`, ...Array.from(classList, (name) => `.${name}`)]);
    return [...own]
      .flatMap((name) => rules.get(name) ?? [])
      .filter(({ names }) => names.every((name) => own.has(name)))
      .sort((a, b) => a.weight - b.weight || a.place - b.place);
  }
  return (node: Element): Style => {
    const attribute = node.getAttribute("style");
    if (!attribute && rules.size === 0) return {};
    const all = [...(rules.size > 0 ? rulesFor(node) : []), parse(attribute ?? "")];
    return Object.assign({}, ...all.map(({ style }) => style), ...all.map(({ important }) => important));
  };
}
