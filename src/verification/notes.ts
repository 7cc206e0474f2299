import type { Journal } from "../recording/journal";

const notes = new WeakMap<Journal, string>();

/** Gives every failure on this mock a fact about the run. Only the first one is kept. */
export function addNote(journal: Journal, note: () => string): void {
  if (!notes.has(journal)) notes.set(journal, note());
}

export function notesOn(journal: Journal): string[] {
  return notes.has(journal) ? [notes.get(journal)!] : [];
}
