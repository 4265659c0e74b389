// Finds the at-rules, selectors, properties, values and units that are too new and have no fallback.

import { find, findAll, generate, parse } from "css-tree";
import { data, lacking } from "./support.js";

const { "at-rules": atRules, properties, selectors, types } = data.css;
// A browser without one of these draws the page a little more plainly, or draws a focus ring of its own.
const POLISH = new Set(["accent-color", "appearance", "cursor", "resize", "scrollbar-width", "text-wrap", ":focus-visible", "forced-colors"]);
const UNITS = [
  [/^cq/, types.length.container_query_length_units],
  [/^sv/, types.length.viewport_percentage_units_small],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^dv/, types.length.viewport_percentage_units_dynamic],
];

function* featuresOf(node, property) {
  const { type, name, unit } = node;
  if (type === "Dimension") yield [`The unit ${unit}`, UNITS.find(([start]) => start.test(unit))?.[1] ?? types.length[unit]];
  if (type === "Function") yield [`${name}()`, types[name] ?? types.color[name] ?? types.gradient[name] ?? types.image[name] ?? properties[property]?.[name]];
  if (type === "Identifier" && property) yield [`${property}: ${name}`, properties[property]?.[name]];
  if (type === "Declaration") yield [property, properties[property]];
  if (type === "PseudoClassSelector" || type === "PseudoElementSelector") yield [`:${name}`, selectors[name]];
  if (type === "Nth" && node.selector) yield [":nth-child(of)", selectors["nth-child"].of_syntax];
  if (type === "NestingSelector") yield ["Nesting", selectors.nesting];
  if (type === "Feature") yield [name, atRules.media[name]];
  if (type === "FeatureRange") yield ["A range in a media query", atRules.media.range_syntax];
}

function faultsIn(root, property) {
  return findAll(root, () => true).flatMap((node) => faultsAt(node, [...featuresOf(node, property)]));
}

function faultsAt(node, features) {
  const missing = features.filter(([name, feature]) => !POLISH.has(name) && lacking(feature));
  return missing.map(([name, feature]) => [node.loc.start.line, `${name} is not in ${lacking(feature)}`]);
}

function* faultsInDeclarations(block) {
  const safelySet = new Set();
  for (const node of block.children) {
    if (node.type !== "Declaration") {
      yield* faultsAt(node, [["Nesting", selectors.nesting]]);
    } else if (!POLISH.has(node.property)) {
      const faults = faultsIn(node, node.property);
      // A value with a variable is found wanting only when it is used, and has by then replaced the earlier one.
      const canFallBack = safelySet.has(node.property) && !/^--|var\(/.test(generate(node));
      if (!faults.length) safelySet.add(node.property);
      if (!canFallBack) yield* faults;
    }
  }
}

function canMatch(selectorList, names) {
  const isThere = ({ type, name, children }) => {
    if (type === "PseudoClassSelector" && name === "is") return canMatch(children.first, names);
    return name === "*" || (names[type]?.has(name) ?? true);
  };
  return selectorList.children.some((selector) => selector.children.toArray().every(isThere));
}

function* faultsInRules(block, names) {
  for (const node of block.children) {
    if (node.type === "Rule" && canMatch(node.prelude, names)) {
      yield* faultsIn(node.prelude);
      yield* faultsInDeclarations(node.block);
    } else if (node.type === "Atrule" && !["supports", "keyframes"].includes(node.name)) {
      yield* faultsAt(node, [[`@${node.name}`, atRules[node.name]]]);
      if (node.prelude) yield* faultsIn(node.prelude);
      if (node.block) yield* faultsInRules(node.block, names);
    }
  }
}

// Other pages share the stylesheets, so a rule counts only if its tags, classes and ids are among the names.
export function* faultsInStyles(source, names) {
  const sheet = parse(source, { positions: true, parseCustomProperty: true });
  const unread = find(sheet, (node) => node.type === "Raw" && node.value.includes("{"));
  if (unread) yield [unread.loc.start.line, "This is nested or malformed, so it cannot be checked"];
  yield* faultsInRules(sheet, names);
}
