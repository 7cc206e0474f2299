import { type Context, counterGroup, Mapper, Text } from "mrmock/hadoop";
import { FriendCountBean } from "./friend-count-bean";

export const Line = counterGroup("Line", ["SKIPPED"]);

/**
 * From `user TAB friend,friend,...`, links the user to each friend and the friends to each other.
 */
export class FriendCountMapper extends Mapper<unknown, Text, Text, FriendCountBean> {
  override map(_offset: unknown, line: Text, context: Context<Text, FriendCountBean>): void {
    const fields = split(line.toString(), "\t");
    if (fields.length !== 2) {
      context.getCounter(Line.SKIPPED).increment(1);
      return;
    }
    const link = (a: string, b: string, areFriends: boolean): void => {
      context.write(new Text(a), new FriendCountBean(b, areFriends));
      context.write(new Text(b), new FriendCountBean(a, areFriends));
    };
    const friends = split(fields[1], ",");
    friends.forEach((friend, i) => {
      link(fields[0], friend, true);
      for (const other of friends.slice(i + 1)) link(friend, other, false);
    });
  }
}

/** Drops empty fields at the end, as Java does. JavaScript's split would make a friend named "". */
function split(text: string, separator: string): string[] {
  const fields = text.split(separator);
  while (fields.at(-1) === "") fields.pop();
  return fields;
}
