let depth = 0;

/** Runs an action whose calls on a mock are mrmock's own, and so must not count as the job's. */
export function unrecorded<T>(action: () => T): T {
  depth++;
  try {
    return action();
  } finally {
    depth--;
  }
}

export function isUnrecorded(): boolean {
  return depth > 0;
}
