// Programs that the project's tool manager provides are not on the PATH of a shell that has not activated it.
import { addRule, type Pattern, type Wording } from "../detector";
import type { Call } from "../session/view";
import { commonest, commonValues } from "../text/details";
import { code, listed } from "../text/phrases";
import type { Cause } from "./causes";

const LOOK_AHEAD = 12;
const LAUNCH =
  /\b(?:mise (?:x|exec)(?: [\w:@/.-]+){0,4} --|asdf exec|nix (?:develop|shell)(?: [\w.#/-]+){0,4} (?:-c|--command)|devbox run(?: --)?|direnv exec \.|pixi run|flox activate --) ([\w.-]+)/g;

/** The start of the line with which a later call ran the missing program, such as `mise exec -- go`. */
export function launchOf(calls: Call[], position: number, { kind, name }: Cause): string | undefined {
  if (kind !== "missing-program") return undefined;
  for (const { event, problem } of calls.slice(position + 1, position + 1 + LOOK_AHEAD)) {
    const line = event.action === "shell" ? event.subject : event.action === "other" ? event.input : "";
    const launch = [...line.matchAll(LAUNCH)].find(([, program]) => program === name)?.[0];
    const isStillMissing = problem?.kind === "cause" && problem.cause.kind === kind;
    if (launch && !isStillMissing && /^(?:ok|unknown)$/.test(event.status)) return launch;
  }
  return undefined;
}

export const managerOf = (launch: string): string => launch.split(" ")[0] ?? "";

/** Null unless several programs were missing. They are only ever grouped by the manager that has them. */
export function wordManagedTools(pattern: Pattern): Wording | null {
  const { details } = pattern;
  const names = commonValues(details, "name", 6);
  if (names.length < 2 || !details.every(({ kind }) => kind === "missing-program")) return null;
  const launch = commonest(details, "launch");
  const manager = launch ? code(managerOf(launch)) : "the project's tool manager";
  const named = listed(names.map((name) => code(name)));
  const cause = commonest(details, "cause");
  return {
    title: `Have the agent run tools such as ${code(names[0] ?? "", 30)} through ${manager}`,
    seen: `${named} were not on the PATH, and failed with errors such as ${code(cause, 120)}`,
    impact: `Where the agent got past that, it was through ${manager}.`,
    ...addRule(
      pattern,
      `The project's tools, such as ${code(names[0] ?? "")}, may not be on the PATH: run them through ${manager}${launch && `, as in ${code(launch)}`}.`,
    ),
    weighs: "heavy",
    detail: { kind: "managed-tools", cause },
  };
}
