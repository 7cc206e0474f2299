import type { Pair } from "../../hadoop/context";
import { isObject } from "../../support/options";
import { UsageError } from "../../support/usage-error";
import type { ClassInfo } from "./classes";
import { field, ownText } from "./content";
import { restore, restoreSharing } from "./restore";
import { Stored } from "./stored";

interface WithEquals {
  equals?(other: unknown): boolean;
}

/** The snapshot of an object that has a say in what it equals. */
export abstract class Opaque extends Stored {
  /** For a value type, the snapshot of its toJSON(). */
  abstract readonly json: { readonly value: unknown } | undefined;

  /** An object with the recorded state, on which equals() can be called. */
  protected abstract comparable(): WithEquals;

  protected abstract get hasEquals(): boolean;

  /** True if its own equals() agrees, or if there is none. */
  agreesWith(other: Opaque): boolean {
    return !this.hasEquals || Boolean(this.comparable().equals!(other.comparable()));
  }
}

/** A value type that can be copied by its fields. */
export class CopiedValue extends Opaque {
  constructor(
    override readonly type: ClassInfo,
    readonly json: { readonly value: unknown },
    readonly fields: WithEquals,
  ) {
    super();
  }

  restore(restorePart: (snapshot: unknown) => unknown): unknown {
    return restorePart(this.fields);
  }

  /** A collection's equals() may compare its members by identity, which our copies have lost. Their JSON has compared them. */
  override agreesWith(other: Opaque): boolean {
    if (super.agreesWith(other)) return true;
    const [own, others] = [this.json.value, other.json?.value];
    if (!(other instanceof CopiedValue) || !isObject(own) || !isObject(others)) return false;
    const members = Object.keys(own).map((key): Pair => [field(own, key), field(others, key)]);
    const [a, b] = restoreSharing(
      this.fields,
      other.fields,
      members.filter((pair) => pair.every(isObject)),
    );
    return Boolean((a as WithEquals).equals!(b));
  }

  protected comparable(): WithEquals {
    return restore(this.fields) as WithEquals;
  }

  protected get hasEquals(): boolean {
    return typeof this.fields.equals === "function";
  }
}

/** An object that cannot be copied by its fields: its clone, or else the very object. */
export class KeptValue extends Opaque {
  /** What its toString() gave at the call, if it has no JSON. */
  readonly text: string | undefined;
  readonly hashCode: number;

  constructor(
    override readonly type: ClassInfo,
    readonly json: { readonly value: unknown } | undefined,
    private readonly kept: WithEquals & { clone?(): unknown; hashCode?(): number },
    private readonly hasSameJson: () => boolean,
  ) {
    super();
    this.text = json ? undefined : ownText(kept);
    this.hashCode = json ? 0 : (kept.hashCode?.() ?? 0);
  }

  restore(): unknown {
    this.comparable();
    return this.kept.clone ? this.kept.clone() : this.kept;
  }

  protected comparable(): WithEquals {
    if (this.json ? this.hasSameJson() : ownText(this.kept) === this.text) return this.kept;
    const { name } = this.type;
    throw new UsageError(
      `A value of class ${name} has changed since the call that it was passed to, and could not be copied then. ` +
        (this.kept.clone
          ? `Make ${name}.clone() return a new object that shares nothing that can change.`
          : "Pass a new object to each call, or give the class a clone()."),
    );
  }

  protected get hasEquals(): boolean {
    return typeof this.kept.equals === "function";
  }
}

/** An object that is no data, such as a connection. It equals only itself. */
export class Reference extends Stored {
  constructor(
    override readonly type: ClassInfo,
    readonly target: object,
  ) {
    super();
  }

  restore(): unknown {
    return this.target;
  }
}
