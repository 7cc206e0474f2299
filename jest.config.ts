import type { Config } from "jest";

const common = {
  transform: { "\\.ts$": ["ts-jest", { tsconfig: { rootDir: "." } }] },
  moduleNameMapper: {
    "^mrmock$": "<rootDir>/src",
    "^mrmock/(hadoop|streaming)$": "<rootDir>/src/$1",
  },
} satisfies Config;

const config: Config = {
  testTimeout: 120_000,
  projects: [
    { ...common, displayName: "examples", testMatch: ["<rootDir>/examples/**/*.test.ts"] },
    {
      ...common,
      displayName: "unit",
      testMatch: ["<rootDir>/__tests__/**/*.test.ts"],
      testPathIgnorePatterns: ["<rootDir>/__tests__/distribution/"],
      setupFiles: ["<rootDir>/__tests__/support/seed.ts"],
    },
  ],
};

export default config;
