import type { Failure } from "./message";
import type { InputRecord } from "./run";
import { shrink } from "./shrink";
import type { Suspect } from "./suspects";

/**
 * Up to this many records, shrinking tries each variation of the cause, and not only the one that
 * failed.
 */
const FEW = 12;

/**
 * The same failure, with the fewest causes and on the fewest records. `suspects` are all that the
 * job has.
 */
export async function narrowed(failure: Failure, suspects: readonly Suspect[]): Promise<Failure> {
  const blamed = await withFewestCauses(await withoutCombiner(failure, suspects));
  // Fewer records may need fewer causes.
  return withFewestCauses(await shrunk(blamed));
}

/**
 * A combiner's runs also cut the input and reorder values. It is not blamed if those together fail
 * without it.
 */
async function withoutCombiner(failure: Failure, suspects: readonly Suspect[]): Promise<Failure> {
  const { fault, comparer } = failure;
  const together = suspects.find(({ length }) => length > 2);
  if (!together || fault.suspect.join() !== "combiner") return failure;
  const found = await comparer.findFault([together.filter((cause) => cause !== "combiner")]);
  return found?.kind === fault.kind ? { fault: found, comparer } : failure;
}

/**
 * The same failure, without each cause that it does not need. The last, which is the combiner, is
 * dropped first.
 */
async function withFewestCauses(failure: Failure): Promise<Failure> {
  const { comparer } = failure;
  let { fault } = failure;
  for (const cause of fault.suspect.toReversed()) {
    if (fault.suspect.length === 1) break;
    const others = fault.suspect.filter((other) => other !== cause);
    // Most often the very run shows it again, without that one change.
    const found =
      (await comparer.findFault([others], fault.variation?.id)) ??
      (await comparer.findFault([others]));
    if (found?.kind === fault.kind) fault = found;
  }
  return { fault, comparer };
}

/** The same failure, on as few records as show it. */
async function shrunk(failure: Failure): Promise<Failure> {
  const { suspect, kind, variation } = failure.fault;
  const failureOn = async (records: readonly InputRecord[]): Promise<Failure | undefined> => {
    const comparer = await failure.comparer.on(records);
    const fault = await comparer?.findFault(
      [suspect],
      records.length > FEW ? variation?.id : undefined,
    );
    return comparer && fault?.kind === kind ? { fault, comparer } : undefined;
  };
  const smallest = await shrink(
    { items: failure.comparer.sample.records, fault: failure },
    failureOn,
  );
  return smallest.fault;
}
