const { inspect } = require("node:util");

// What JavaScript says of a mistake in the code, with or without the error's name.
const MISTAKE =
  /(Type|Reference|Range|Syntax|Usage)Error|Cannot (read|set|access|destructure|convert)|is not (defined|iterable|valid JSON|a function|a constructor)|JSON (input|at position)|Assignment to constant|Invalid time value/;

// One log for the global and for N/log. Clearing its mocks does not clear `logged`.
global.log = {};
global.logged = [];
for (const level of ["debug", "audit", "error", "emergency"]) {
  log[level] = new Proxy(jest.fn(), {
    apply(mock, _this, args) {
      logged.push(inspect(args, { depth: 5 }));
      return mock(...args);
    },
  });
}
jest.mock("N/log", () => global.log);

beforeEach(() => {
  jest.resetAllMocks();
});

afterEach(() => {
  expect(logged.splice(0).filter((entry) => MISTAKE.test(entry))).toEqual([]);
});
