import { isHumanPrompt } from "@/lib/logs/transcript/events";
import { anyPackage, runnable } from "../shell/runnable";
import { FOLLOW_UPS } from "../text/follow-ups";
import { withoutRoot } from "../text/paths";
import type { Call, SessionView } from "./view";

/** Starts the exposure that names the check which a session ran most. */
export const USUAL_CHECK = "check:";
/** Comes before an exposure when none of the calls behind it has a result. */
export const NO_RESULT = "no-result:";
/** Comes before a usual step that the agent took, and that no prompt asked for. */
export const UNASKED = "unasked:";
/** Comes before a tool of a server whose last call in the session worked. */
export const ANSWERED = "answered:";
const MAX_ANSWERED = 20;

const SEEN_STEPS = FOLLOW_UPS.filter(({ takenBy }) => takenBy);

function exposuresOfCall({ commands, reads, changes, main }: Call): string[] {
  const exposures = ["called", ...main.flatMap(({ check }) => (check ? `ran:${check}` : []))];
  if (commands.length > 0) exposures.push("ran:shell");
  if (reads.length > 0) exposures.push("read");
  if (changes) exposures.push("edited");
  return exposures;
}

/** Gathers what a session did, which tells where a problem could have occurred. */
export class Exposures {
  private readonly tried = new Set<string>();
  private readonly unanswered = new Set<string>();
  private readonly checks = new Map<string, number>();
  private readonly asked = new Set<string>();
  private readonly taken = new Set<string>();
  private readonly answered = new Set<string>();

  addThreads({ main, subagents, typed }: SessionView): void {
    for (const { id, asks } of SEEN_STEPS)
      if (typed.some(({ event }) => asks.test(event.text))) this.asked.add(id);
    if (main.thread.events.some(isHumanPrompt)) this.tried.add("prompted");
    if (main.requests.length > 0) this.tried.add("metered");
    if (subagents.length > 0 || main.thread.forkedFrom) this.tried.add("delegated");
  }

  addCall(call: Call, root: string | null): void {
    const { status, action, name: tool } = call.event;
    if (action === "mcp" && status === "ok") this.answered.add(ANSWERED + tool);
    else if (action === "mcp" && status === "failed") this.answered.delete(ANSWERED + tool);
    const hasResult = status === "ok" || status === "failed" || status === "denied" || call.problem;
    for (const exposure of exposuresOfCall(call)) {
      if (hasResult) this.unanswered.delete(exposure);
      else if (!this.tried.has(exposure)) this.unanswered.add(exposure);
      this.tried.add(exposure);
    }
    for (const command of call.main) {
      const { check, text, typed: words } = command;
      if (status === "ok")
        for (const { id, takenBy } of SEEN_STEPS) if (takenBy?.test(text)) this.taken.add(id);
      if (!check) continue;
      // The whole command is kept unless it picks out some files or tests.
      const general = words.length <= 5 && !/["']|\w\.\w+(?:\s|:|$)|\s-(?:k|t|run)\b|\s\.\/\w+\//.test(text);
      const name = withoutRoot(anyPackage(general ? text : runnable(command)), root);
      if (call.problem?.kind !== "cause" || call.problem.cause.kind === "diagnostic")
        this.checks.set(name, (this.checks.get(name) ?? 0) + (check === "test" ? 3 : 1));
    }
  }

  list(): string[] {
    const [usual] = [...this.checks].sort((a, b) => b[1] - a[1]);
    const unanswered = [...this.unanswered].map((exposure) => NO_RESULT + exposure);
    const unasked = [...this.taken].flatMap((id) => (this.asked.has(id) ? [] : UNASKED + id));
    const answered = [...this.answered].slice(0, MAX_ANSWERED);
    return [
      ...this.tried,
      ...unanswered,
      ...unasked,
      ...answered,
      ...(usual ? [USUAL_CHECK + usual[0]] : []),
    ].sort();
  }
}
