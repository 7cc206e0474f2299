import { isUtf8 } from "node:buffer";
import { MapDriver, Mapper, readRecords, Text } from "mrmock";
import { temporaryFiles } from "../support/helpers";
import { bytes, hex, vectors } from "./vectors";

const save = temporaryFiles();

test.each(vectors("lines"))(
  "$format reads $name as Hadoop does",
  ({ format, conf, file, records }) => {
    const path = save("lines.txt", bytes(file));
    const keyValue = format === "KeyValueTextInputFormat";
    const shown = (pairs) =>
      pairs.map(([key, value]) => [
        key instanceof Text ? hex(key.getBytes()) : String(key),
        hex(value.getBytes()),
      ]);
    const expected = records.map(([key, value]) => [key, value]);

    const driver = new MapDriver(Mapper)
      .withInputFile(path, { keyValue, raw: true })
      .withConfiguration(conf);
    expect(shown(driver.run())).toEqual(expected);

    const read = () => readRecords(path, { keyValue, configuration: conf });
    if (!isUtf8(bytes(file))) return expect(read).toThrow(/is not UTF-8/);
    expect(shown(read())).toEqual(expected);
    expect(read().map(([, value]) => String(value))).toEqual(records.map((record) => record[2]));
  },
);
