import { build } from "esbuild";
import { root } from "./project.mjs";

/** Bundles our own code for Node, leaving packages to be loaded from node_modules. */
export function bundle(entryPoints, options) {
  return build({
    absWorkingDir: root,
    entryPoints,
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // Node 20 has these. Otherwise each such literal becomes a `new RegExp` at every call.
    supported: { "regexp-unicode-property-escapes": true },
    packages: "external",
    logLevel: "warning",
    // Chunks stay beside the entries, so `import.meta.dirname` is dist/ in all of them.
    chunkNames: "chunk-[hash]",
    ...options,
  });
}
