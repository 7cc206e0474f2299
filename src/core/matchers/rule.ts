import { BaseMatcher } from "../values/matcher";
import { looseSnapshot } from "../values/snapshot";

/** A matcher made of functions. */
export class Rule extends BaseMatcher {
  constructor(
    readonly describe: () => string,
    readonly test: (actual: unknown) => boolean,
    more?: Pick<BaseMatcher, "capture" | "convert" | "fields" | "pick" | "acceptsAll">,
  ) {
    super();
    Object.assign(this, more);
  }

  asymmetricMatch(actual: unknown): boolean {
    return this.test(looseSnapshot(actual));
  }
}
