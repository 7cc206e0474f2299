import type { Buffer } from "node:buffer";
import type { Configuration } from "../hadoop/configuration";
import { LongWritable } from "../hadoop/io/integers";
import { Text } from "../hadoop/io/text";
import { INPUT_FILE } from "../hadoop/task-id";
import type { Input } from "../jobs/task/lifecycle";
import { splitKeyValue, splitLines, withoutBom } from "../jobs/task/lines";
import { show } from "../support/usage";
import { combinesFiles, INPUT_FORMAT } from "./environment";
import { abort, malformed, readInput } from "./stdio";

const TAB = 9;
const IGNORE_KEY = "stream.map.input.ignoreKey";
const KEY_VALUE = "org.apache.hadoop.mapred.KeyValueTextInputFormat";

/** A made-up offset would give wrong results in silence. */
const NO_KEY = new Proxy(new LongWritable(), {
  get(): never {
    abort(
      `The mapper read its key, but Hadoop Streaming passes none by default. For the line's offset, run it with -D ${IGNORE_KEY}=false. ` +
        `For the text before the line's tab, run it with -inputformat ${KEY_VALUE}, or in a pipe set mapred_input_format_class=${KEY_VALUE}. ` +
        "For the keys of an earlier job, make the two a pipeline: runStreaming([first, second]).",
    );
  },
});

/** The mapper's stdin: lines, which have their key in front only if Hadoop is set to pass it. */
export function linesIn(
  hadoop: Configuration,
  keepsCr: boolean,
  checkFirst?: (line: Buffer) => void,
): Input {
  const inputFormat = hadoop.get(INPUT_FORMAT, ".TextInputFormat");
  const isKeyValue = !/\.(Text|NLine|CombineText)InputFormat$/.test(inputFormat);
  const hasKey = !hadoop.getBoolean(IGNORE_KEY, inputFormat.endsWith(".TextInputFormat"));
  const source = combinesFiles(hadoop) ? "several files" : hadoop.get(INPUT_FILE, "stdin");
  const lines = withoutBom(splitLines(readInput(), keepsCr));
  const offset = new LongWritable();
  const name = new Text();
  const value = new Text();
  const reusedKey = isKeyValue ? name : offset;
  let number = 0;
  let line: Buffer | undefined;
  return {
    key: hasKey ? reusedKey : NO_KEY,
    value,
    advance() {
      const step = lines.next();
      if (step.done) return false;
      number++;
      line = step.value.bytes;
      if (number === 1) checkFirst?.(line);
      if (!hasKey) {
        value.set(line);
        return true;
      }
      const [key, rest] = splitKeyValue(line, TAB);
      value.set(rest);
      if (isKeyValue) name.set(key);
      else offset.set(offsetIn(key.toString(), number, line));
      return true;
    },
    describe: () => `line ${number} of the task's input from ${source}: ${show(line?.toString())}`,
  };
}

function offsetIn(key: string, number: number, line: Buffer): bigint {
  if (/^\d{1,18}$/.test(key)) return BigInt(key);
  malformed(number, line, `under ${IGNORE_KEY}=false it must start with an offset and a tab`);
}
