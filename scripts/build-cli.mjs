import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { bundle } from "./bundle.mjs";
import { root, SDK_ENTRIES } from "./project.mjs";

const workers = readdirSync(join(root, "lib"), { recursive: true })
  .filter((path) => path.endsWith(".worker.ts"))
  .map((path) => ({ in: join("lib", path), out: basename(path, ".ts") }));

const sdk = SDK_ENTRIES.map((name) => ({ in: `lib/sdk/${name}.ts`, out: `sdk-${name}` }));

const { metafile } = await bundle([{ in: "lib/doors/cli/main.ts", out: "procura" }, ...workers, ...sdk], {
  metafile: true,
});

for (const name of readdirSync(join(root, "dist"))) {
  if (name.startsWith("chunk-") && !metafile.outputs[`dist/${name}`]) rmSync(join(root, "dist", name));
}
