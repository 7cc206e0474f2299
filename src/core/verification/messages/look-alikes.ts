import type { CallLog } from "../../recording/call-log";
import { MEANT_DIFFERENCE, remedyFor } from "../../values/look-alike";
import { printCall } from "../../values/print";
import type { Snapshot } from "../../values/tree";
import type { Claim } from "../verifier";
import { nearestMiss, wantedAtMost } from "./calls";
import type { Section } from "./layout";

const PROVES_NOTHING =
  "but a call looks like that one and is not equal to it, so this check would prove nothing.";

export function lookAlike(claim: Claim, row: number): Section[] {
  const { log, wanted } = claim;
  return [
    [`${wantedAtMost(claim)}, ${PROVES_NOTHING}`],
    nearestMiss("The call", log, log.args, wanted, row),
    remedies(wanted, log.args.row(row)),
  ];
}

export function falseZero(
  caller: string,
  log: CallLog,
  wanted: readonly Snapshot[],
  row: number,
): Section[] {
  return [
    [`${caller} found no ${printCall(log.signature.name, wanted)}, ${PROVES_NOTHING}`],
    nearestMiss("The call", log, log.pairs, wanted, row),
    remedies(wanted, log.pairs.row(row)),
  ];
}

function remedies(wanted: readonly Snapshot[], args: readonly Snapshot[]): Section {
  const ofArgs = wanted.slice(0, args.length).map((expected, c) => remedyFor(expected, args[c]));
  const usual =
    args.length > wanted.length
      ? "List every argument of the call: any() stands for one that does not matter."
      : "Expect the arguments as the job passes them.";
  return [ofArgs.find(Boolean) ?? usual, MEANT_DIFFERENCE];
}
