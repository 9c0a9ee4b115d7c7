// Finds what a built script or stylesheet uses that one of some browsers lacks, by MDN's browser-compat-data.
import * as css from "css-tree";
import { createRequire } from "node:module";
import { parseAst } from "vite";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const { builtins, classes, regular_expressions } = data.javascript;
const GLOBALS = { ...data.api.Window, ...data.api, ...builtins };
const INSTANCES = { window: GLOBALS, document: data.api.Document, navigator: data.api.Navigator };

/** A script has no types, so a method's name stands for every method of that name. */
const METHODS = new Map();
for (const owner of Object.values({ ...data.api, ...builtins, ...builtins.Intl }))
  for (const [key, member] of Object.entries(owner)) {
    const name = key.replace(/_static$/, "");
    METHODS.set(name, [...(METHODS.get(name) ?? []), member]);
  }

function* nodesOf(node) {
  if (node.type) yield node;
  for (const child of Object.values(node)) if (child && typeof child === "object") yield* nodesOf(child);
}

/** An iterator's `map` and `find` are far newer than an array's. */
const givesIterator = (node) =>
  /^(values|keys|entries|matchAll)$/.test(node?.callee?.property?.name) &&
  node.callee.object.name !== "Object";

/** Yields a name, and the features that it may mean. The build has rewritten any other syntax. */
function* usesOfScript(code) {
  for (const { type, object, property, computed, callee, regex, value } of nodesOf(parseAst(code))) {
    if (type === "StaticBlock") yield ["static {}", classes.static.initialization_blocks];
    if (/\(\?<[=!]/.test(regex?.pattern ?? value?.raw ?? value))
      yield ["(?<=)", regular_expressions.lookbehind_assertion];
    for (const name of [callee?.name, object?.name])
      if (Object.hasOwn(GLOBALS, name)) yield [name, GLOBALS[name]];
    if (type === "MemberExpression" && !computed && Object.hasOwn(GLOBALS, object.name)) {
      const owner = INSTANCES[object.name] ?? GLOBALS[object.name];
      yield [`${object.name}.${property.name}`, owner[`${property.name}_static`] ?? owner[property.name]];
    }
    if (givesIterator(callee?.object))
      yield [`Iterator.${callee.property.name}()`, builtins.Iterator[callee.property.name]];
    if (callee?.type === "MemberExpression" && !callee.computed && METHODS.has(callee.property.name))
      yield [`.${callee.property.name}()`, ...METHODS.get(callee.property.name)];
  }
}

const { properties, selectors, types, "at-rules": atRules } = data.css;
const FUNCTIONS = {
  ...types,
  ...types.color,
  ...types.image,
  ...types.gradient,
  ...types["easing-function"],
};

function usesOfStyles(text) {
  const uses = [];
  css.walk(css.parse(text, { parseCustomProperty: true }), function ({ type, name, property, unit }) {
    const declared = this.declaration?.property;
    if (type === "Declaration") uses.push([property, properties[property]]);
    if (type === "Identifier" && declared) uses.push([`${declared}: ${name}`, properties[declared]?.[name]]);
    if (type === "Function") uses.push([`${name}()`, FUNCTIONS[name]]);
    if (type === "Dimension") uses.push([unit, types.length[unit]]);
    if (type === "Atrule") uses.push([`@${name}`, atRules[name]]);
    if (type === "Feature") uses.push([`(${name})`, atRules.media[name]]);
    if (type === "FeatureRange" && this.atrule.name === "media")
      uses.push(["(a < b)", atRules.media.range_syntax]);
    if (type === "NestingSelector") uses.push(["&", selectors.nesting]);
    if (type.startsWith("Pseudo")) uses.push([`:${name}`, selectors[name]]);
  });
  return uses;
}

function hasFeature(target, feature) {
  const [, browser, version] = target.match(/(\D+)(.+)/);
  const statements = feature?.__compat?.support[browser === "ios" ? "safari_ios" : browser];
  return (
    !statements ||
    [statements]
      .flat()
      .some(
        ({ version_added, version_removed, flags, prefix, alternative_name }) =>
          !(flags || prefix || alternative_name) &&
          parseFloat(String(version_added).replace("≤", "")) <= Number(version) &&
          !(parseFloat(version_removed) <= Number(version)),
      )
  );
}

/** `targets` are written as Vite's are, such as "ios15.4". */
export function lackingIn(fileName, text, targets) {
  const uses = fileName.endsWith(".css") ? usesOfStyles(text) : [...usesOfScript(text)];
  const isEverywhere = (feature) => targets.every((target) => hasFeature(target, feature));
  return [...new Set(uses.flatMap(([name, ...features]) => (features.some(isEverywhere) ? [] : name)))];
}
