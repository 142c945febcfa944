import { readFileSync, rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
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
 * Builds a copy of a module, gateway and all, in which each guard can be removed by name. The product's own
 * source has no such switch. Resolves to a function that removes one guard and gives the copy's exports.
 */
export async function builtWithout(guards, entry) {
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
        // The process shares one policy engine, and the copy needs its own.
        readFileSync(path, "utf8").replace(
          "globalThis as { procuraPolicyEngine",
          "{} as { procuraPolicyEngine",
        ),
      ),
  });
  const out = `unguarded-${basename(entry, ".ts")}`;
  await bundle([{ in: entry, out }], {
    splitting: false,
    plugins: [{ name: "guards", setup: (build) => build.onLoad({ filter: /\.ts$/ }, mutate) }],
  });
  const built = join(packageRoot, `dist/${out}.js`);
  const copy = await import(/* @vite-ignore */ built).finally(() => rmSync(built));
  return (guard) => {
    globalThis.removedGuard = guard;
    return copy;
  };
}
