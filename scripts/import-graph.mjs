// Fails if modules import each other in a circle, or if the kernel holds a module that deciding does not need.
// Imports of types and dynamic imports count too.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { root } from "./project.mjs";

const modules = new Set(
  ["app", "components", "lib", "bench"]
    .flatMap((top) => readdirSync(join(root, top), { recursive: true }).map((path) => join(top, path)))
    .filter((path) => /\.tsx?$/.test(path)),
);

function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(join(root, file), "utf8"));
  return importedFiles.flatMap(({ fileName }) => {
    if (!/^(\.|@\/)/.test(fileName)) return [];
    const base = fileName.startsWith("@/") ? join(fileName.slice(2)) : join(dirname(file), fileName);
    return [`${base}.ts`, `${base}.tsx`, join(base, "index.ts")].find((path) => modules.has(path)) ?? [];
  });
}

const visited = new Set();

function visit(file, trail) {
  if (trail.includes(file)) {
    console.error(`Import cycle: ${[...trail.slice(trail.indexOf(file)), file].join(" -> ")}`);
    process.exitCode = 1;
  }
  if (visited.has(file)) return;
  visited.add(file);
  for (const imported of importsOf(file)) visit(imported, [...trail, file]);
}

visit(join("lib/kernel/realm-log.ts"), []);
for (const file of modules) {
  if (!file.startsWith(join("lib/kernel")) || visited.has(file) || /\.test\.|testing/.test(file)) continue;
  console.error(`${file} is in the kernel, but neither decide nor apply imports it`);
  process.exitCode = 1;
}

for (const file of modules) visit(file, []);
