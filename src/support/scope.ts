import { AsyncLocalStorage } from "node:async_hooks";

/** The scopes that the running code is inside. */
const storage = new AsyncLocalStorage<readonly Scope[]>();
let openScopes = 0;

/**
 * Tells the code that an action runs, before or after an `await`, from code that runs beside it.
 */
export class Scope {
  run<T>(action: () => T): T {
    openScopes++;
    return storage.run([...(storage.getStore() ?? []), this], action);
  }

  isCurrent(): boolean {
    return storage.getStore()?.includes(this) ?? false;
  }

  end(): void {
    // While it is on, every promise of the process is slower.
    if (--openScopes === 0) storage.disable();
  }
}
