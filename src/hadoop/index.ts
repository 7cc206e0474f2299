export { Configuration, type Setting, type Settings } from "./configuration";
export type { Context, InputSplit, OutputCollector, Pair, Reporter } from "./context";
export { type Counter, counterGroup, type CounterId, type CounterName, Counters } from "./counters";
export { ArrayWritable } from "./io/array-writable";
export { BooleanWritable } from "./io/boolean-writable";
export { BytesWritable } from "./io/bytes-writable";
export { type DataInput, DataInputBuffer } from "./io/data-input";
export { type DataOutput, DataOutputBuffer } from "./io/data-output";
export { DoubleWritable, FloatWritable } from "./io/floats";
export { IntWritable, LongWritable, VIntWritable, VLongWritable } from "./io/integers";
export { MapWritable } from "./io/map-writable";
export { NullWritable } from "./io/null-writable";
export type { Holds, Scalar } from "./io/scalar";
export { Text } from "./io/text";
export type { Writable, WritableClass, WritableComparable } from "./io/writable";
export { WritableUtils } from "./io/writable-utils";
export { MultipleOutputs } from "./multiple-outputs";
export {
  Mapper,
  type MapperLike,
  MapReduceBase,
  Reducer,
  type ReducerLike,
  type StageFunction,
  type StageLike,
} from "./stages";
