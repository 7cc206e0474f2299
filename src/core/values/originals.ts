// An argument with a part that cannot be copied, such as a connection, is a thing and not only data.
// It may have changed since the call, and still matches the very object that was passed.

const originals = new WeakMap<object, object>();

export function rememberOriginal(snapshot: object, original: object): void {
  originals.set(snapshot, original);
}

export function originalOf(snapshot: unknown): object | undefined {
  return originals.get(snapshot as object);
}
