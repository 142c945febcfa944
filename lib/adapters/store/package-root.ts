import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The folder that holds package.json, whether this runs from the sources or from the bundle. */
export const packageRoot = dirname(createRequire(import.meta.url).resolve("procura/package.json"));
