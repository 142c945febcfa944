import { readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { bundle } from "../../../scripts/bundle.mjs";
import { packageRoot } from "../../adapters/store/package-root";

/** Has a function give `result`, which may use `args` and call `real`. */
export const overriding = (file, name, result) => ({
  file,
  edit: (source, removed) =>
    source.includes(`function ${name}(`) &&
    `${source}\n{ const real = ${name}; ${name} = (...args) => ${removed} ? (${result}) : real(...args); }`,
});

/** Has an expression, wherever its lines break, give `result`. */
export const replacing = (file, expression, result) => ({
  file,
  edit(source, removed) {
    const pattern = new RegExp(expression.replace(/[^\w ]/g, "\\s*\\$&").replaceAll(" ", "\\s*"));
    return (
      pattern.test(source) && source.replace(pattern, (found) => ` (${removed} ? (${result}) : (${found}))`)
    );
  },
});

/**
 * Builds a copy of the drill, gateway and all, in which each guard can be removed by name. The product's
 * own source has no such switch. Resolves to a function that runs the drill without one guard.
 */
export async function drillWithout(guards) {
  const edits = Object.entries(guards).flatMap(([name, { edits }]) =>
    edits.map((edit) => ({ name, ...edit })),
  );
  const mutate = ({ path }) => ({
    loader: "ts",
    contents: edits
      .filter(({ file }) => `${file}.ts` === relative(join(packageRoot, "lib"), path))
      .reduce(
        (source, { name, file, edit }) => {
          const edited = edit(source, `(globalThis.removedGuard === ${JSON.stringify(name)})`);
          if (!edited) throw new Error(`The guard "${name}" is no longer where it was in ${file}`);
          return edited;
        },
        readFileSync(path, "utf8"),
      ),
  });
  await bundle([{ in: "lib/drill/drill.ts", out: "unguarded" }], {
    splitting: false,
    plugins: [{ name: "guards", setup: (build) => build.onLoad({ filter: /\.ts$/ }, mutate) }],
  });
  const built = join(packageRoot, "dist/unguarded.js");
  const { drill } = await import(/* @vite-ignore */ built).finally(() => rmSync(built));
  return (guard, options) => {
    globalThis.removedGuard = guard;
    return drill(options);
  };
}
