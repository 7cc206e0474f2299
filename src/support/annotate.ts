import { types } from "node:util";
import { visible } from "./text";
import { show } from "./usage";

/** A job may throw one error object in many runs. Each run starts from its first message. */
const firstMessages = new WeakMap<Error, string>();

/** Adds a line to the message of what the job threw. */
export function annotate(thrown: unknown, line: string): Error {
  const error =
    types.isNativeError(thrown) && Object.isExtensible(thrown)
      ? thrown
      : new Error(thrown instanceof Error ? thrown.message : show(thrown), { cause: thrown });
  const message = firstMessages.get(error) ?? error.message;
  firstMessages.set(error, message);
  return reword(error, `${message}\n${visible(line)}`);
}

/** The error as the job threw it, for a platform that has no mappers and reducers to speak of. */
export function withoutAnnotation(error: Error): Error {
  return reword(error, firstMessages.get(error) ?? error.message);
}

/** Changes an error's message, in its stack too, and keeps the frames. */
export function reword(error: Error, message: string): Error {
  const stack = error.stack ?? "";
  const at = error.message ? stack.indexOf(error.message) : -1;
  const frames = stack.slice(Math.max(0, stack.search(/\n\s+at /)));
  error.stack =
    at >= error.name.length
      ? stack.slice(0, at) + message + stack.slice(at + error.message.length)
      : `${error.name}: ${message}${frames}`;
  const property = { value: message, writable: true, configurable: true };
  return Object.defineProperty(error, "message", property);
}
