import { any, greaterThan, having, mockContext, reducerValues, Text, verify } from "mrmock";
import { RECORD, recordWith } from "../max-temperature/records";
import { mapper, reducer } from "./job";
import { Reading, StationYear } from "./writables";

const key = new StationYear("332130", 1950);

test("the mapper writes the station and the year, with the reading", () => {
  const context = mockContext(mapper);

  mapper(null, new Text(RECORD), context);

  verify(context).only().write(key, new Reading(-128, "0101"));
});

test("the mapper skips a missing temperature", () => {
  const context = mockContext(mapper);

  mapper(null, recordWith("+9999"), context);
  mapper(null, recordWith("+0022"), context);

  // In having(), a plain value or a matcher stands for a built-in Writable.
  verify(context).write(having({ year: 1950 }), having({ tenths: 22 }));
  verify(context)
    .never()
    .write(any(), having({ tenths: greaterThan(600) }));
});

test("the reducer writes the earliest of the warmest readings", () => {
  const context = mockContext(reducer);
  const readings = [new Reading(317, "0802"), new Reading(317, "0714"), new Reading(-5, "0101")];

  reducer(key, reducerValues(readings), context);

  verify(context).only().write(key, new Reading(317, "0714"));
});
