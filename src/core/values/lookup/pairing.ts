/** Some identical expectations, each of which needs a row of its own. */
export interface Demand {
  readonly count: number;
  /** The rows that may match. Demands that share this array also share the work on it. */
  readonly candidates: readonly number[];
  matches(row: number): boolean;
}

export const UNPAIRED = -1;

/**
 * Pairs as many rows as possible with demands, one to one: first greedily, then by augmenting
 * paths. Returns for each row the index of its demand.
 */
export function pairUp(demands: readonly Demand[], rows: number): Int32Array {
  const owners = new Int32Array(rows).fill(UNPAIRED);
  const firstFree = new Map<readonly number[], number>();
  let free = rows;

  // Plain loops keep the stack short enough for Sets that are nested to the limit.
  const unmet = demands.map(({ count }) => count);
  for (let d = 0; d < demands.length; d++) {
    const { candidates } = demands[d];
    let at = firstFree.get(candidates) ?? 0;
    while (at < candidates.length && owners[candidates[at]] !== UNPAIRED) at++;
    firstFree.set(candidates, at);
    for (; unmet[d] > 0 && at < candidates.length; at++) {
      if (owners[candidates[at]] !== UNPAIRED || !demands[d].matches(candidates[at])) continue;
      owners[candidates[at]] = d;
      unmet[d]--;
      free--;
    }
  }

  // A demand that one search could not help stays hopeless until the pairing changes.
  const reached = new Map<number, Handover | undefined>();
  unmet.forEach((left, d) => {
    for (; left > 0 && free > 0 && augment(d, demands, owners, reached); left--, free--) {
      reached.clear();
    }
  });
  return owners;
}

/** A demand was reached because `taker` wants its `row`. */
interface Handover {
  readonly taker: number;
  readonly row: number;
}

function augment(
  start: number,
  demands: readonly Demand[],
  owners: Int32Array,
  reached: Map<number, Handover | undefined>,
): boolean {
  if (reached.has(start)) return false;
  reached.set(start, undefined);
  const queue = [start];
  for (const taker of queue) {
    for (const row of demands[taker].candidates) {
      const owner = owners[row];
      if (reached.has(owner) || !demands[taker].matches(row)) continue;
      if (owner !== UNPAIRED) {
        reached.set(owner, { taker, row });
        queue.push(owner);
        continue;
      }
      for (let step: Handover | undefined = { taker, row }; step; step = reached.get(step.taker)) {
        owners[step.row] = step.taker;
      }
      return true;
    }
  }
  return false;
}
