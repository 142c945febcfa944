import { dirname } from "node:path";

// Next bundles its own copy of this module, with the path at which it was built, so the command's answer stands.
const shared = globalThis as { procuraPackageRoot?: string };

/** The folder that holds package.json. `node:module` is fetched at run time so that no bundler follows it. */
export const packageRoot = (shared.procuraPackageRoot ??= dirname(
  process
    .getBuiltinModule("node:module")
    .createRequire(import.meta.url)
    .resolve("procura/package.json"),
));
