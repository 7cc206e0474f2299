import type { CallLog } from "../recording/call-log";
import type { Journal } from "../recording/journal";
import { UsageError } from "../support/usage-error";
import type { Mock } from "./verifier";

/** A mock that takes pairs: a context, an output collector, or a further output. */
export type OutputMock<K = unknown, V = unknown> =
  Mock<{ write: [key: K, value: V] }> | Mock<{ collect: [key: K, value: V] }>;

export function outputLog(journal: Journal): CallLog {
  journal.checkSettled();
  for (const { name, role } of journal.blueprint.methods.values()) {
    if (role === "output") return journal.method(name).log;
  }
  throw new UsageError(
    `There is no output on ${journal.name}. Pass a context or an output collector.`,
  );
}
