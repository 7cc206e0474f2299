import { type Context, Reducer, Text } from "mrmock/hadoop";
import type { FriendCountBean } from "./friend-count-bean";

/** Writes `name:count,...`: those who are not yet the user's friends, by friends in common. */
export class FriendCountReducer extends Reducer<Text, FriendCountBean, Text, Text> {
  override reduce(
    user: Text,
    links: Iterable<FriendCountBean>,
    context: Context<Text, Text>,
  ): void {
    const friends = new Set<string>();
    const inCommon = new Map<string, number>();
    for (const { name, isFriend } of links) {
      if (isFriend) friends.add(name);
      else inCommon.set(name, (inCommon.get(name) ?? 0) + 1);
    }
    const suggestions = [...inCommon]
      .filter(([name]) => !friends.has(name))
      .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))
      .map(([name, count]) => `${name}:${count}`);
    if (suggestions.length > 0) context.write(user, new Text(suggestions.join(",")));
  }
}
