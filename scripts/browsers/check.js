// Takes the templates, scripts and styles of some pages, and fails if one is too new for our oldest browsers.

import { readFileSync } from "node:fs";
import { faultsInScript } from "./scripts.js";
import { faultsInStyles } from "./styles.js";

const sources = process.argv.slice(2).map((path) => [path, readFileSync(path, "utf8")]);
const ofKind = (ending) => sources.filter(([path]) => path.endsWith(ending));
const found = (ending, pattern) => ofKind(ending).flatMap(([, source]) => source.match(pattern) ?? []);

// Any word in a script's strings may be the name of something that it makes.
const inScripts = found(".js", /".*?"|(?<=[`}])[^`{}\n]*(?=`|\$\{)/g);
const namesIn = (pattern) => new Set([...found(".html", pattern), ...inScripts].join(" ").match(/[\w-]+/g));
const names = {
  TypeSelector: namesIn(/<\w+/g),
  IdSelector: namesIn(/\sid="[^"]*"/g),
  ClassSelector: namesIn(/\sclass="(\{%.*?%\}|[^"])*"|\{% block width %\}.*/g),
};

for (const [path, source] of [...ofKind(".js"), ...ofKind(".css")]) {
  for (const [line, fault] of path.endsWith(".js") ? faultsInScript(source) : faultsInStyles(source, names)) {
    console.error(`${path}:${line}: ${fault}. See "Old browsers" in docs/contributing.md.`);
    process.exitCode = 1;
  }
}
