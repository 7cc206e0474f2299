import { Matcher } from "../values/matcher";

/** A matcher made of functions. */
export class Rule<T = unknown> extends Matcher<T> {
  override readonly isPure: boolean;

  constructor(
    readonly describe: () => string,
    readonly test: (actual: unknown) => boolean,
    more: { isPure?: boolean; capture?: (actual: unknown) => void } = {},
  ) {
    super();
    this.isPure = more.isPure ?? false;
    this.capture = more.capture;
  }
}
