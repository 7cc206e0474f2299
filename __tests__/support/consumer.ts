import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = join(__dirname, "..", "..");
export const PACKED = process.env.MRMOCK_PACKED!;

/** A user's project, in which "mrmock" is the packed package. */
export function consumer(name, files: Record<string, string> = {}) {
  const folder = join(PACKED, name);
  const save = (path, content) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };
  for (const [path, content] of Object.entries({ "package.json": "{}", ...files }))
    save(path, content);

  function run(command, options: SpawnSyncOptions = {}) {
    const PATH = `${join(PACKED, "node_modules", ".bin")}:${process.env.PATH}`;
    const { status, stdout, stderr } = spawnSync("bash", ["-o", "pipefail", "-c", command], {
      cwd: folder,
      timeout: 100_000,
      maxBuffer: 2 ** 28,
      ...options,
      env: { PATH, HOME: process.env.HOME, NO_COLOR: "1", ...options.env },
    });
    return { status, stdout: String(stdout), stderr: String(stderr), bytes: stdout };
  }
  return { folder, save, run };
}

export const TSCONFIG = JSON.stringify({
  compilerOptions: {
    target: "es2023",
    module: "node20",
    types: ["node", "jest"],
    strict: true,
    noImplicitOverride: true,
    isolatedModules: true,
    esModuleInterop: true,
    skipLibCheck: true,
  },
});

/** Runs Jest in workers, by its core package: two versions cannot both have the `jest` command. */
export function runJest({ run, save }, core, config) {
  save("jest.config.json", JSON.stringify(config));
  save(
    "run-jest.cjs",
    `require("${core}").runCLI({ json: true, maxWorkers: 2, config: "jest.config.json" }, ["."]);`,
  );
  return run("NODE_OPTIONS=--experimental-vm-modules node run-jest.cjs");
}
