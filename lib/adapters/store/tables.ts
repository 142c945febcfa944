import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "./package-root";

export interface Table {
  name: string;
  columns: string[];
  key: string[];
  /** Whether a row can hold a whole file. */
  bulky: boolean;
  /** Marked `@projection`: nothing but the log decides what it holds. */
  projection: boolean;
}

/** Every table but the list of migrations. They are read from the models, so none can be forgotten. */
export function allTables(): Table[] {
  const folder = join(packageRoot, "prisma/models");
  const source = readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
  return [...source.matchAll(/((?:^\/\/\/.*\r?\n)*)^model (\w+) \{([^]*?)^\}/gm)]
    .map(([, comment, name, body]) => ({
      name: name!,
      columns: [...body!.matchAll(/^ +(\w+) /gm)].map(([, column]) => column!),
      key: (/@@id\(\[(.*?)\]/.exec(body!) ?? /^ +(\w+) .*@id\b/m.exec(body!))![1]!.split(/, */),
      bulky: /^ +\w+ +Bytes/m.test(body!),
      projection: comment!.includes("@projection"),
    }))
    .filter(({ name }) => name !== "Migration");
}
