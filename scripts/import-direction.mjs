import { dirname, join, relative, sep } from "node:path";
import { root } from "./project.mjs";

const inLib = (...names) => names.map((name) => `lib/${name}`);

export const PURE_FOLDERS = inLib("verify", "formats", "kernel");

/** The layout in docs/architecture.md, top first. A folder imports from its own row and those below. */
const LAYERS = [
  ["app"],
  ["components"],
  inLib("doors"),
  inLib("demo", "drill"),
  ...inLib("features", "engine", "adapters", "sdk").map((folder) => [folder]),
  ...PURE_FOLDERS.map((folder) => [folder]),
];

const partsOf = (path) => relative(root, path).split(sep);

function folderOf(path) {
  const [top, second] = partsOf(path);
  return top === "lib" ? `lib/${second}` : top;
}

const depthOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));

/** What the console may not import: the engine, adapters other than the browser's, and a feature's insides. */
function isPrivate(target) {
  const [top, layer, , file, deeper] = partsOf(target);
  if (top !== "lib") return false;
  if (layer === "features") return deeper !== undefined || (file !== undefined && file !== "browser");
  return layer === "engine" || (layer === "adapters" && file !== "browser");
}

export const importDirection = {
  meta: {
    type: "problem",
    messages: {
      upward: "{{from}} may not import {{to}}: imports point down the layout in docs/architecture.md.",
      unplaced: "{{from}} has no place in the layout. Add it to scripts/import-direction.mjs.",
      private: "The console reaches this through a feature's index.ts, or its browser.ts.",
      alias: "Use a relative import inside lib/.",
      testing: "Only tests may import from a testing/ folder.",
    },
  },
  create(context) {
    const from = folderOf(context.filename);
    if (depthOf(from) < 0) {
      return { Program: (node) => context.report({ node, messageId: "unplaced", data: { from } }) };
    }
    function check({ source: node }) {
      if (typeof node?.value !== "string") return;
      const aliased = node.value.startsWith("@/");
      if (!aliased && !node.value.startsWith(".")) return;
      if (aliased && from.startsWith("lib/")) context.report({ node, messageId: "alias" });
      if (node.value.includes("/testing/")) context.report({ node, messageId: "testing" });
      const target = aliased ? join(root, node.value.slice(2)) : join(dirname(context.filename), node.value);
      if (!from.startsWith("lib/") && isPrivate(target)) context.report({ node, messageId: "private" });
      const to = folderOf(target);
      if (depthOf(to) >= 0 && depthOf(to) < depthOf(from)) {
        context.report({ node, messageId: "upward", data: { from, to } });
      }
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
