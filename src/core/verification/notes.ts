import { show } from "../../support/usage";
import { lastCallTime } from "../recording/clock";
import { Journal } from "../recording/journal";

// Facts about a run that every failure should mention.

const notes = new WeakMap<Journal, string>();

/**
 * A note on a reducer that was called directly, so that only its calls can show which mock it was
 * given.
 */
interface ReducerNote {
  readonly text: string;
  /** Its mock is one that was called after the time `after`, up to and at the time `until`. */
  readonly after: number;
  readonly until: number;
  /** If no mock was, it is the newest one at the time of the note. */
  readonly newestMock: number;
}

/** The latest one for each text. */
const reducerNotes = new Map<string, ReducerNote>();

/** Only a mock's first note is kept. */
export function addNote(journal: Journal, note: () => string): void {
  if (!notes.has(journal)) notes.set(journal, note());
}

/**
 * For a mapper or reducer that has written nothing. `false` is what `isKept && context.write(...)`
 * gives.
 */
export function noteReturned(journal: Journal, subject: string, returned: unknown): void {
  if (returned == null || returned === false) return;
  const advice = "A result that is returned is lost: pass it to write().";
  addNote(
    journal,
    () => `Note: ${subject} returned ${show(returned)} and wrote nothing. ${advice}`,
  );
}

/** `since` is the time of the last call on any mock before the reducer began. */
export function addReducerNote(text: string, since: number): void {
  // A reducer that has called nothing yet makes the next call.
  const until = Math.max(lastCallTime(), since + 1);
  reducerNotes.set(text, { text, after: since, until, newestMock: Journal.made });
}

export function notesOn(journal: Journal): string[] {
  const ofReducers = [...reducerNotes.values()].filter((note) => isAbout(note, journal));
  return [notes.get(journal) ?? [], ofReducers.map(({ text }) => text)].flat();
}

function isAbout({ after, until, newestMock }: ReducerNote, journal: Journal): boolean {
  if (journal.number > newestMock) return false;
  if (lastCallTime() === after) return journal.number === newestMock;
  const logs = [journal, ...journal.childrenOf()].flatMap((each) => each.logs());
  return logs.some((log) => log.countUntil(until) > log.countUntil(after));
}
