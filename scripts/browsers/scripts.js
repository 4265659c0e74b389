// Finds the syntax, globals, members and regular expressions that are too new.

import { parse } from "acorn";
import { full } from "acorn-walk";
import { data, EDITION, lacking } from "./support.js";

const { builtins, regular_expressions: patterns } = data.javascript;
const owners = { ...data.api, ...builtins };
const ownerNamed = new Map(Object.entries(owners).map(([name, owner]) => [name.toLowerCase(), owner]));
const members = new Map();
for (const owner of Object.values(owners)) {
  for (const [name, feature] of Object.entries(owner)) members.set(name, [...(members.get(name) ?? []), feature]);
}

const globalNamed = (name) => data.api.Window[name] ?? owners[name];

function member({ object, property: { name } }, isCalled) {
  if (object.name === "window") return globalNamed(name);
  // An object that is named after an interface, as `document` is, is taken to be one.
  const known = owners[object.name]?.[`${name}_static`] ?? ownerNamed.get(object.name?.toLowerCase())?.[name];
  if (known) return known;
  // The object's type is unknown, and a plain word that is only read is usually a field of our own data.
  if ((!isCalled && name === name.toLowerCase()) || object.property?.name === "dataset") return undefined;
  const candidates = members.get(name) ?? [];
  return candidates.every(lacking) ? candidates[0] : undefined;
}

function* featuresOfPattern(pattern) {
  if (/\(\?<[=!]/.test(pattern)) yield ["A lookbehind", patterns.lookbehind_assertion];
  if (/\(\?[ims-]+:/.test(pattern)) yield ["A modifier", patterns.modifier];
}

export function* faultsInScript(source) {
  const comments = [];
  const nodes = [];
  try {
    full(parse(source, { ecmaVersion: EDITION, locations: true, onComment: comments }), (node) => nodes.push(node));
  } catch (error) {
    yield [error.loc.line, `This is not JavaScript of ${EDITION}: ${error.message}`];
    return;
  }
  const called = new Set(nodes.map((node) => node.callee));
  const declared = new Set(nodes.flatMap((node) => [node.id, ...(node.params ?? [])]).flatMap(namesIn));
  const isExcused = (name, line) => comments.some(({ value, loc }) => loc.end.line === line - 1 && value.startsWith(` Old browsers do without ${name}`));

  function* featuresOf(node) {
    if (node.type === "Identifier" && !declared.has(node.name)) yield [node.name, globalNamed(node.name)];
    if (node.type === "MemberExpression" && !node.computed) yield [node.property.name, member(node, called.has(node))];
    if (node.regex) yield* featuresOfPattern(node.regex.pattern);
    if (node.callee?.name === "RegExp") yield* featuresOfPattern(source.slice(node.start, node.end));
  }

  for (const node of nodes) {
    const { line } = (node.property ?? node).loc.start;
    for (const [name, feature] of featuresOf(node)) {
      if (lacking(feature) && !isExcused(name, line)) yield [line, `${name} is not in ${lacking(feature)}`];
    }
  }
}

function namesIn(pattern) {
  if (!pattern) return [];
  if (pattern.type === "Identifier") return [pattern.name];
  return (pattern.properties ?? pattern.elements ?? [pattern.value ?? pattern.left ?? pattern.argument]).flatMap(namesIn);
}
