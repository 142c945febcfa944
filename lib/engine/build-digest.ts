import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../adapters/store/package-root";

let digest: string | undefined;

/**
 * Names the built code. The command's entry imports each chunk by a hash of its content and of all that it
 * imports, and holds package.json, so it changes whenever any of them does. It is read once, when a realm is
 * first loaded, since an upgrade may replace the file under a running server.
 */
export const buildDigest = (): string =>
  (digest ??= hash("sha256", readFileSync(join(packageRoot, "dist/procura.js"))));
