import {
  any,
  emissions,
  having,
  matches,
  mockEmit,
  spy,
  verify,
  verifyFrequencies,
  verifyNoInteractions,
} from "mrmock";
import { mapLine, reducePage, type ReportContext, type View } from "./job";

describe("mapLine", () => {
  function mapLines(...lines: string[]) {
    const emit = mockEmit<string, View>();
    for (const line of lines) mapLine(line, emit);
    return emit;
  }

  test("emits each view under its page", () => {
    const emit = mapLines("ann /home 30", "bob /home 5", "ann /shop 12\r");

    verify(emit).emit("/shop", { user: "ann", seconds: 12 });
    verify(emit)
      .times(2)
      .emit(any(), having({ user: "ann" }));
    verifyFrequencies(emit, { "/home": 2, "/shop": 1 });
  });

  test.each(["", "ann /home", "ann /home soon"])("skips the line %j", (line) => {
    verifyNoInteractions(mapLines(line));
  });
});

describe("reducePage", () => {
  const views = [
    { user: "ann", seconds: 30 },
    { user: "ann", seconds: 10 },
    { user: "crawler", seconds: 1 },
  ];
  const newContext = () =>
    spy<ReportContext>(
      { write() {}, log() {}, isBot: (user) => user === "crawler" },
      { queries: ["isBot"] },
    );

  test("counts each user once, and no bot", () => {
    const context = newContext();

    reducePage("/home", views, context);

    verify(context).only().write("/home", { users: 1, seconds: 40 });
  });

  test("logs a page that only bots saw", () => {
    const context = newContext();
    context.isBot.returns(true);

    reducePage("/home", views, context);

    verify(context).log(matches("/home"));
    expect(emissions(context).plain()).toEqual([]);
  });
});
