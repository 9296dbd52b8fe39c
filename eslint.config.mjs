import next from "eslint-config-next/core-web-vitals";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const PURE = ["core", "transcript", "sources", "detectors", "agent-files"];
const FOUNDATIONS = ["model", "jobs", "auth", "db", "system"];

const inLib = (folders) => folders.map((folder) => `lib/${folder}/**`);
const libOtherThan = (folders, message) => ({ regex: `^@/lib/(?!(${folders.join("|")})(/|$))`, message });

const doors = {
  regex: "^@/(app|cli|components)/",
  message: "Imports point from the doors into lib, never back.",
};
const parents = { regex: "^\\.\\./\\.\\./", message: "Import from another folder through @/." };
const database = {
  regex: "^(@/lib/db/generated|@prisma/|better-sqlite3$|pg$)",
  message: "Doors call a feature's verb, not the database.",
};
const forbid = (...patterns) => ({ "no-restricted-imports": ["error", { patterns }] });

export default defineConfig(
  globalIgnores([".next", "dist", "lib/db/generated", "test-results", "next-env.d.ts"]),
  next,
  typescript.configs.strict,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines": ["error", { max: 300, skipBlankLines: true, skipComments: true }],
      "@typescript-eslint/consistent-type-imports": ["error", { fixStyle: "inline-type-imports" }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      // The React Compiler is off, so what it could not memoise is of no concern.
      "react-hooks/incompatible-library": "off",
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: ["tests/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["tests/**"],
    rules: {
      "max-lines": ["error", { max: 450, skipBlankLines: true, skipComments: true }],
      "@typescript-eslint/no-non-null-assertion": "off",
      // Playwright calls a fixture's callback `use`, which is no React hook.
      "react-hooks/rules-of-hooks": "off",
    },
  },
  { files: ["app/**", "components/**", "cli/**"], rules: forbid(parents, database) },
  { files: ["lib/**"], rules: forbid(parents, doors) },
  {
    files: inLib(FOUNDATIONS),
    rules: forbid(
      parents,
      doors,
      libOtherThan([...PURE, ...FOUNDATIONS], "A foundation imports no feature."),
    ),
  },
  {
    files: inLib(PURE),
    rules: forbid(parents, doors, libOtherThan(PURE, "Pure code imports only pure code.")),
  },
  {
    files: inLib(["core", "transcript", "detectors", "agent-files"]),
    rules: forbid(parents, doors, libOtherThan(PURE, "Pure code imports only pure code."), {
      regex: "^node:",
      message: "This code also runs in the browser.",
    }),
  },
);
