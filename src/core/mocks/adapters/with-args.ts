import type { SinonStub } from "sinon";
import { isWritable } from "../../../hadoop/io/writable";
import type { StubSource } from "../../../support/sinon";
import { UsageError } from "../../../support/usage";
import { looseExpectation } from "../../matchers/expected";
import { isForeign } from "../../matchers/foreign";
import type { Call } from "../../recording/call-log";
import type { Signature } from "../../recording/signature";
import { isMatch, same } from "../../values/compare";
import { listOf } from "../../values/kinds/structures";
import { isMatcher } from "../../values/matcher";
import { print } from "../../values/print";
import { snapshotOf } from "../../values/snapshotter";
import { holdsCaptor, type Snapshot } from "../../values/tree";
import { encodeExpected } from "../../verification/wanted";

/** sinon's types leave this out. It asks it on each call, and with `isExact` in withArgs(). */
interface Internals {
  matchingFakes: (args: unknown[], isExact?: boolean) => SinonStub[];
}

/**
 * Makes a stub's withArgs() match as verify() does. `callNow` returns the call that is being made.
 */
export function matchLikeVerify(
  stub: SinonStub,
  signature: Signature,
  sinon: StubSource,
  callNow: () => Call,
): void {
  const made: { fake: SinonStub; given: Snapshot; usual: readonly Snapshot[] | undefined }[] = [];
  const { withArgs } = stub;
  stub.withArgs = (...args: unknown[]) => {
    const wanted = args.map(looseExpectation);
    if (wanted.some(holdsCaptor)) {
      throw new UsageError(
        "A captor in withArgs() would capture nothing. Write any() there, and capture in a verification.",
      );
    }
    const earlier = made.find(({ given }) => same(given, listOf(wanted)));
    if (earlier) return earlier.fake;
    const matchers = wanted.map((expected, c) =>
      sinon.match((arg) => fits(expected, args[c], arg), print(expected)),
    );
    const fake = withArgs.apply(stub, matchers);
    made.push({ fake, given: listOf(wanted), usual: inUsualForm(signature, args) });
    return fake;
  };

  const internals = stub as unknown as Internals;
  const { matchingFakes } = internals;
  internals.matchingFakes = (args, isExact) => {
    if (isExact) return [];
    // sinon sees the arguments as the job spelled them, and verify() sees them in their usual form.
    const asSpelled = matchingFakes.call(stub, args);
    const fitsCall = (it: Snapshot, c: number): boolean => isMatch(it, callNow().args[c]);
    const fitting = made.filter((it) => asSpelled.includes(it.fake) || it.usual?.every(fitsCall));
    return fitting.map(({ fake }) => fake);
  };
}

function fits(expected: Snapshot, given: unknown, arg: unknown): boolean {
  // Such a matcher may ask for the very object, as sinon.match.same does.
  if (isForeign(given) && "test" in given && !isWritable(arg)) return given.test(arg);
  return isMatch(expected, snapshotOf(arg));
}

/**
 * For a method that has other spellings of its arguments. A lone matcher of ours stands for the
 * first.
 */
function inUsualForm(signature: Signature, args: unknown[]): readonly Snapshot[] | undefined {
  const { normalize, normalizeExpected = normalize } = signature;
  // Another library's may be meant for a whole { key, value }.
  if (!normalizeExpected || (args.length === 1 && isForeign(args[0]))) return undefined;
  const usual = args.length === 1 && isMatcher(args[0]) ? args : normalizeExpected(args, true);
  return encodeExpected(signature, usual.map(looseExpectation));
}
