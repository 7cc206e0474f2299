import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** Each folder of src may import those listed for it, and whatever they may. */
const layers = {
  hadoop: [],
  support: [],
  values: ["hadoop", "support"],
  matchers: ["values"],
  recording: ["values"],
  verification: ["matchers", "recording"],
  task: ["mocks"],
  mocks: ["verification"],
  drivers: ["task"],
  check: ["drivers"],
  streaming: ["task"],
  netsuite: ["task"],
  couchdb: ["check"],
};

const reach = (layer) => [layer, ...layers[layer].flatMap(reach)];

const boundaries = Object.keys(layers).map((layer) => {
  const forbidden = Object.keys(layers).filter((other) => !reach(layer).includes(other));
  const pattern = {
    regex: `^(\\.\\./)+(core/|jobs/)?(${[...forbidden, "index"].join("|")})(/|$)`,
    message: `${layer}/ may import only ${[...new Set(reach(layer))].join(", ")}.`,
  };
  return {
    files: [`src/{,core/,jobs/}${layer}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [pattern] }] },
  };
});

export default defineConfig(
  { ignores: ["dist", ".build"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      // Prettier wraps code, but no comments.
      "max-len": ["error", { code: 1000, comments: 100 }],
    },
  },
  {
    files: ["src/**"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      curly: ["error", "multi-line", "consistent"],
      "no-duplicate-imports": "error",
      "no-nested-ternary": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression']",
          message: "Declare one name a line.",
        },
      ],
      // A mock's methods are closures, and so are the built-ins that hot code keeps in constants.
      "@typescript-eslint/unbound-method": "off",
      // Hadoop prints a value by its toString, whatever that gives.
      "@typescript-eslint/no-base-to-string": "off",
    },
  },
  boundaries,
  {
    files: ["__tests__/**", "bench/**", "examples/**/*.js"],
    rules: {
      "no-undef": "off",
      "@typescript-eslint/no-explicit-any": "off",
      "@typescript-eslint/no-require-imports": "off",
    },
  },
);
