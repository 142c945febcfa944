import { builtinModules } from "node:module";
import next from "eslint-config-next/core-web-vitals";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";
import { importDirection, PURE_FOLDERS } from "./scripts/import-direction.mjs";

const TESTS = ["**/*.test.{ts,tsx}", "**/testing/**"];
const PURE =
  "This folder is pure: it runs unchanged in a browser, and takes time and randomness as arguments.";

const NO_CLOCK = { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: PURE };

export default defineConfig(
  {
    ignores: [
      "**/.next/",
      "dist/",
      ".procura/",
      "*/generated/",
      "test-results/",
      "playwright-report/",
      "**/fixtures/",
      "next-env.d.ts",
    ],
  },
  { files: ["{app,components}/**/*.{ts,tsx}"], extends: [next] },
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-new-func": "error",
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", varsIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
    },
  },
  { files: ["{app,components}/**/*.tsx"], rules: { "react/no-danger": "error" } },
  {
    files: ["{app,components,lib}/**/*.{ts,tsx}"],
    ignores: TESTS,
    plugins: { procura: { rules: { "import-direction": importDirection } } },
    rules: { "procura/import-direction": "error" },
  },
  {
    files: ["lib/drill/simulation/model/*.ts"],
    ignores: TESTS,
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "^(?!\\./[\\w-]+$)",
              message: "The model judges the kernel, so it shares no code with it.",
            },
          ],
        },
      ],
    },
  },
  {
    files: PURE_FOLDERS.map((folder) => `${folder}/**/*.ts`),
    ignores: TESTS,
    rules: {
      "no-restricted-imports": [
        "error",
        {
          paths: builtinModules.map((name) => ({ name, message: PURE })),
          patterns: [
            { regex: "^(node:|next($|[/-])|react$|@prisma/|sodium-native)|prisma/generated", message: PURE },
            { group: ["@cedar-policy/*"], allowTypeImports: true, message: PURE },
          ],
        },
      ],
      "no-restricted-globals": [
        "error",
        ...["process", "Buffer", "crypto", "fetch", "performance", "setTimeout", "setInterval", "window"].map(
          (name) => ({ name, message: PURE }),
        ),
      ],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now", message: PURE },
        { object: "Math", property: "random", message: PURE },
      ],
      "no-restricted-syntax": ["error", NO_CLOCK],
    },
  },
  {
    files: ["lib/kernel/**/*.ts"],
    ignores: [...TESTS, "lib/kernel/versions/host-time-zones.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        NO_CLOCK,
        {
          selector: "Identifier[name=/^(Intl|localeCompare)$/]",
          message: "The rules read nothing that can differ between hosts.",
        },
      ],
    },
  },
);
