/** How a log shows that a step was taken. Any one of these is enough. */
export interface Deed {
  /** A file that is edited, or read. */
  edits?: Pick<RegExp, "test">;
  reads?: RegExp;
  /** The diff of an edit. */
  writes?: RegExp;
  /** A command that is run. */
  runs?: RegExp;
  /** The name of a skill, a subagent or a server's tool. */
  uses?: RegExp;
  /** Any test, lint, type check or build. */
  checks?: true;
  /** Any subagent. */
  delegates?: true;
}

/** A step that people ask for in many wordings, because the agent does not take it by itself. */
export interface FollowUp {
  /** The key of its findings. */
  id: string;
  /** What is asked for, as it follows "a person asked the agent to". */
  task: string;
  asks: RegExp;
  /** A sentence that holds this asks for something else. */
  unless?: RegExp;
  /** Recognises a line of instruction that already asks for it. */
  said?: RegExp;
  /** Recognises a line of instruction that asks for the opposite. */
  opposed?: RegExp;
  /** Recognises the stemmed words of a key that an earlier version wrote for it. */
  oldKey?: RegExp;
  /** It is a task of its own unless the agent has already changed code. */
  afterWork?: true;
  /** A sentence that holds this says that earlier sessions left the step undone. A look at its `files` bears that out. */
  catchesUp?: RegExp;
  /** It counts only where the agent had ended its turn by itself, and was not stopped by a person or a limit. */
  afterStop?: true;
  /** It comes before the work, so a session's first prompt that asks for it is only setting the task. */
  upFront?: true;
  /** A request counts only where the agent answers it with this. */
  deed: Deed;
  /**
   * How long the deed holds once it is done: until the next edit, for the turn's work, or for the session.
   * In that time a request is for something more, and reminds of nothing.
   */
  lasts?: "edit" | "work" | "session";
  /** The command with which the agent takes the step. Where it has come to do so unasked, the request has stopped. */
  takenBy?: RegExp;
  /** What a command for it does, where people start it as a task of its own. */
  command?: string;
  /** Recognises the path of a command or skill that does that already. */
  helper?: RegExp;
  /** Its rule says little unless it names the check that the agent then ran, or (`terms`) what only the team knows. */
  needs?: "check" | "terms";
  /** Which of the files that the agent then edits belong to it. */
  files?: RegExp;
  title(files: string): string;
  /** Absent where the step needs a person's go-ahead, so that a command serves better than a rule. */
  rule?(files: string): string;
}
