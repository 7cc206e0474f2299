import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Unpacks the package into a folder outside the checkout, beside links to the other packages. */
export default function pack() {
  const root = join(__dirname, "..", "..");
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "mrmock-packed-")));
  execFileSync(
    "npm",
    ["pack", "--silent", "--ignore-scripts=false", "--pack-destination", folder],
    { cwd: root },
  );
  renameSync(join(folder, readdirSync(folder)[0]), join(folder, "mrmock.tgz"));
  execFileSync("tar", ["xzf", "mrmock.tgz"], { cwd: folder });

  const modules = join(folder, "node_modules");
  mkdirSync(modules);
  renameSync(join(folder, "package"), join(modules, "mrmock"));
  for (const name of readdirSync(join(root, "node_modules"))) {
    if (name !== "mrmock") symlinkSync(join(root, "node_modules", name), join(modules, name));
  }
  process.env.MRMOCK_PACKED = folder;
}
