import { show } from "../../support/usage";
import { Journal } from "../recording/journal";

// Facts about a run that every failure should mention.

const notes = new WeakMap<Journal, string>();

/** For each topic, the latest note that belongs to no one mock, and the number of mocks made before it. */
const looseNotes = new Map<string, { text: string; mocksBefore: number }>();

/** Only a mock's first note is kept. */
export function addNote(journal: Journal, note: () => string): void {
  if (!notes.has(journal)) notes.set(journal, note());
}

/** For a mapper or reducer that has written nothing. `false` is what `isKept && context.write(...)` gives. */
export function noteReturned(journal: Journal, subject: string, returned: unknown): void {
  if (returned == null || returned === false) return;
  const advice = "A result that is returned is lost: pass it to write().";
  addNote(
    journal,
    () => `Note: ${subject} returned ${show(returned)} and wrote nothing. ${advice}`,
  );
}

/** A reducer that is called directly may be writing to any mock that exists by now. */
export function addNoteForAll(topic: string, text: string): void {
  looseNotes.set(topic, { text, mocksBefore: Journal.made });
}

export function notesOn(journal: Journal): string[] {
  const loose = [...looseNotes.values()].filter(({ mocksBefore }) => journal.number <= mocksBefore);
  return [notes.get(journal) ?? [], loose.map(({ text }) => text)].flat();
}
