import type { SinonSpy, SinonStub } from "sinon";
import { UsageError } from "../../../support/usage";

// sinon orders calls by their ids. A replay gives new ids, with which a wrong order would pass.
// So a replayed call's id is NaN, and reading it throws, except while sinon merely passes it on.

type NumberedSpy = SinonSpy & { callIds: number[] };

const guarded = new WeakSet<SinonSpy>();
let isPassingOn = false;

export function forgetOrder(stub: SinonStub): void {
  (stub as SinonSpy as NumberedSpy).callIds.fill(NaN);
  guard(stub);
  const { withArgs } = stub;
  stub.withArgs = (...args: unknown[]) => guard(passOn(() => withArgs.apply(stub, args)));
}

function guard(stub: SinonStub): SinonStub {
  if (guarded.has(stub)) return stub;
  guarded.add(stub);
  const spy = stub as SinonSpy as NumberedSpy;
  spy.callIds = new Proxy(spy.callIds, {
    get(ids, key): unknown {
      const id: unknown = Reflect.get(ids, key);
      return Number.isNaN(id) && !isPassingOn ? rejectOrderQuery() : id;
    },
  });
  const { getCall } = spy;
  spy.getCall = (index) => {
    const call = passOn(() => getCall.call(spy, index));
    if (!call || !Number.isNaN(Reflect.get(call, "callId"))) return call;
    return Object.defineProperty(call, "callId", { get: rejectOrderQuery, enumerable: false });
  };
  [spy.firstCall, spy.secondCall, spy.thirdCall, spy.lastCall] = [0, 1, 2, -1].map(spy.getCall);
  return stub;
}

function passOn<T>(action: () => T): T {
  const was = isPassingOn;
  isPassingOn = true;
  try {
    return action();
  } finally {
    isPassingOn = was;
  }
}

function rejectOrderQuery(): never {
  throw new UsageError(
    "sinon cannot tell the order of calls that were made before their stub was first used. " +
      "Check the order with inOrder(), or have the stubs made at once with the { sinon } option: " +
      "mockContext(mapper, { sinon }). The option does not apply to the mock that during() returns.",
  );
}
