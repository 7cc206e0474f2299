import type { SinonStub } from "sinon";
import { isProbe } from "../../../support/is";
import { UsageError } from "../../../support/usage";
import type { Journal } from "../../recording/journal";
import { IS_VITEST } from "../../recording/running-test";
import type { Signature } from "../../recording/signature";
import { type JestCalls, jestCallsOf } from "./jest-calls";
import type { Stub } from "./stub";

/** A method, as other libraries need it. Its stub is made when it is first asked for. */
export interface DisguisedMethod {
  readonly journal: Journal;
  readonly signature: Signature;
  stub(): Stub;
}

const methods = new WeakMap<object, DisguisedMethod>();

const HISTORY =
  /^(callCount|args|returnValues|exceptions|returned|threw|(not|never|always)[A-Z].*|called.*|getCalls?|(first|second|third|last)Call)$/;

/** The members that need no sinon. */
const withoutSinon = {
  _isMockFunction: true,
  get mock(): JestCalls | undefined {
    const behind = methods.get(this);
    behind?.journal.checkReadable();
    return behind && jestCallsOf(behind.journal.log(behind.signature.name));
  },
  getMockName(): string {
    return methods.get(this)?.signature.name ?? "";
  },
  toString(): string {
    return this.getMockName();
  },
};
Object.setPrototypeOf(withoutSinon, Function.prototype);

/** As a function's prototype, this sees the function's properties being read but not its calls. */
const prototype = new Proxy(withoutSinon, {
  // Jest asks this before it clears a mock among the globals, and its matchers only read the
  // property.
  // Vitest clears no globals, and its matchers do ask.
  has: (target, name) => (name === "_isMockFunction" ? IS_VITEST : name in target),
  get(target, name, method: object): unknown {
    const behind = methods.get(method);
    if (behind && typeof name === "string" && /^mock[A-Z]/.test(name)) {
      return () => rejectJestStubbing(behind, name);
    }
    if (!behind || name in target || isProbe(name)) return Reflect.get(target, name, method);
    if (HISTORY.test(String(name))) behind.journal.checkReadable();
    const stub = behind.stub().sinon;
    const member: unknown = Reflect.get(stub, name);
    if (typeof member !== "function") return member;
    return (...args: unknown[]): unknown => {
      const result: unknown = member.apply(stub, args);
      return result === stub ? method : result;
    };
  },
});

const SINON_NAMES: Record<string, string> = {
  mockImplementation: "callsFake",
  mockResolvedValue: "resolves",
  mockRejectedValue: "rejects",
};

function rejectJestStubbing({ signature }: DisguisedMethod, name: string): never {
  const remedy = /Clear|Reset|Restore/.test(name)
    ? "Call clearInvocations(mock) to forget the calls, and .resetBehavior() to undo the stubbing."
    : `Write ${signature.name}${inSinon(name)}(...) instead.`;
  throw new UsageError(`${signature.name}() is a sinon stub, which has no ${name}(). ${remedy}`);
}

/** ".onFirstCall().resolves" for "mockResolvedValueOnce". */
function inSinon(jestName: string): string {
  const call = jestName.endsWith("Once") ? ".onFirstCall()" : "";
  return `${call}.${SINON_NAMES[jestName.replace(/Once$/, "")] ?? "returns"}`;
}

/** Makes a function pass for a sinon stub and for a Jest or Vitest mock function. */
export function disguise(method: object, behind: DisguisedMethod): SinonStub {
  methods.set(method, behind);
  return Object.setPrototypeOf(method, prototype) as SinonStub;
}
