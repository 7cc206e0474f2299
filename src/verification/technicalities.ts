import { UsageError } from "../support/usage-error";
import { lookAlike } from "./messages/calls";
import { layOut } from "./messages/layout";
import type { Query } from "./verifier";

/** Throws if a verification that has counted no more calls than it allows did so only by a technicality. */
export function checkTechnicalities(query: Query, afterTime: number): void {
  const { log, mode, wanted } = query;
  if (mode.min > 0 || mode.max === Infinity) return;
  const row = log.args.findLookAlike(wanted, log.countUntil(afterTime));
  if (row !== undefined) throw new UsageError(layOut(lookAlike(query, row)));
}
