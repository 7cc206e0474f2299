import {
  any,
  argThat,
  captor,
  mockContext,
  reducerValues,
  Text,
  verify,
  verifyCounter,
  verifyFrequencies,
  verifyNoInteractions,
} from "mrmock";
import { FriendCountBean } from "./friend-count-bean";
import { FriendCountMapper, Line } from "./mapper";
import { FriendCountReducer } from "./reducer";

describe("FriendCountMapper", () => {
  function mapLine(line: string) {
    const mapper = new FriendCountMapper();
    const context = mockContext(mapper);
    mapper.map(null, new Text(line), context);
    return context;
  }

  test("links each two people in both directions", () => {
    const context = mapLine("0\t1,2,3");

    verify(context).times(12).write(any(), any());
    verify(context).write("0", new FriendCountBean("1", true));
    verify(context).write("1", new FriendCountBean("0", true));
    verify(context).write("3", new FriendCountBean("2", false));
    verify(context)
      .times(6)
      .write(
        any(),
        argThat((bean) => bean.isFriend),
      );
    verifyFrequencies(context, { 0: 3, 1: 3, 2: 3, 3: 3 });
  });

  test("gives the user each friend", () => {
    const context = mapLine("0\t1,2,3");
    const beans = captor<FriendCountBean>();

    verify(context).atLeastOnce().write("0", beans.capture());

    expect(beans.getAllValues().map((bean) => bean.name)).toEqual(["1", "2", "3"]);
  });

  test.each(["0\t", "no tab", "0\t1\t2"])("skips and counts the line %j", (line) => {
    const context = mapLine(line);

    verifyNoInteractions(context);
    verifyCounter(context, Line.SKIPPED, 1);
  });
});

test("FriendCountReducer suggests those who are not friends yet", () => {
  const reducer = new FriendCountReducer();
  const context = mockContext(reducer);
  const links = [
    new FriendCountBean("1", false),
    new FriendCountBean("1", true),
    new FriendCountBean("2", false),
    new FriendCountBean("3", false),
    new FriendCountBean("3", false),
  ];

  reducer.reduce(new Text("0"), reducerValues(links), context);

  verify(context).only().write("0", "3:2,2:1");
});
