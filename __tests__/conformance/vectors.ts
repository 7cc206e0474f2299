import { readFileSync } from "node:fs";
import { join } from "node:path";

export function vectors(name): any[] {
  return JSON.parse(readFileSync(join(__dirname, "hadoop", "vectors", `${name}.json`), "utf8"));
}

export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const bytes = (text) => Buffer.from(text, "hex");
export const float = (text) => bytes(text).readFloatBE();
export const double = (text) => bytes(text).readDoubleBE();
