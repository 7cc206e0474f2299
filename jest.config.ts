import type { Config } from "jest";

const common = {
  transform: { "\\.ts$": ["ts-jest", { tsconfig: { rootDir: "." } }] },
  moduleNameMapper: {
    "^mrmock$": "<rootDir>/src",
    "^mrmock/(couchdb|hadoop|netsuite|streaming)$": "<rootDir>/src/$1",
  },
} satisfies Config;

const setupFiles = ["<rootDir>/__tests__/support/seed.ts"];

const config: Config = {
  testTimeout: 120_000,
  projects: [
    { ...common, displayName: "examples", testMatch: ["<rootDir>/examples/**/*.test.ts"] },
    {
      ...common,
      setupFiles,
      displayName: "unit",
      // Reading a global is slow in Jest's sandbox. These reach each module as arguments instead.
      sandboxInjectedGlobals: [
        "Array",
        "ArrayBuffer",
        "Infinity",
        "JSON",
        "Map",
        "Math",
        "Number",
        "Object",
        "Reflect",
        "Set",
        "String",
        "Symbol",
        "Uint8Array",
        "WeakMap",
      ],
      testMatch: ["<rootDir>/__tests__/**/*.test.ts"],
      testPathIgnorePatterns: ["<rootDir>/__tests__/(distribution|streaming)/"],
    },
    // The oldest sinon that we support, and the last one before its call ids moved.
    ...["sinon-17", "sinon-22.0"].map((sinon) => ({
      ...common,
      setupFiles,
      displayName: sinon,
      moduleNameMapper: { ...common.moduleNameMapper, "^sinon$": sinon },
      testMatch: ["<rootDir>/__tests__/core/{mocks/sinon,mocks/spy,matchers/matchers}.test.ts"],
    })),
    {
      // These run child processes against the packed package.
      ...common,
      setupFiles,
      displayName: "packed",
      testMatch: ["<rootDir>/__tests__/{distribution,streaming}/*.test.ts"],
      globalSetup: "<rootDir>/__tests__/support/pack.ts",
      globalTeardown: "<rootDir>/__tests__/support/remove-packed.ts",
    },
  ],
};

// Node 24 loads this file itself, as CommonJS.
module.exports = config;
