import { rmSync } from "node:fs";

export default function removePacked() {
  rmSync(process.env.MRMOCK_PACKED!, { recursive: true });
}
