// Plain functions with an emit callback and a context of their own. Nothing here imports mrmock.

export interface View {
  user: string;
  seconds: number;
}

/** From `user page seconds`, emits the page with its view. It skips any other line. */
export function mapLine(line: string, emit: (page: string, view: View) => void): void {
  const match = /^(\S+) (\S+) (\d+)$/.exec(line.trim());
  if (match) emit(match[2], { user: match[1], seconds: Number(match[3]) });
}

export interface ReportContext {
  write(page: string, summary: { users: number; seconds: number }): void;
  log(message: string): void;
  isBot(user: string): boolean;
}

/** Sums up the views of one page, without those of bots. */
export function reducePage(page: string, views: View[], context: ReportContext): void {
  const human = views.filter(({ user }) => !context.isBot(user));
  if (human.length === 0) return context.log(`only bots saw ${page}`);
  context.write(page, {
    users: new Set(human.map(({ user }) => user)).size,
    seconds: human.reduce((sum, { seconds }) => sum + seconds, 0),
  });
}
