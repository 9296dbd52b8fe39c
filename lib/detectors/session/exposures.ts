import { isHumanPrompt } from "@/lib/transcript/events";
import { withoutRoot } from "../text/paths";
import type { SessionView } from "./view";

/** Starts the exposure that names the check which a session ran most. */
export const USUAL_CHECK = "check:";

/** What the session did, which tells where a problem could have occurred. */
export function exposuresOf({ calls, subagents, main, root }: SessionView): string[] {
  const exposures = new Set<string>();
  const checks = new Map<string, number>();
  if (main.thread.events.some(isHumanPrompt)) exposures.add("prompted");
  if (main.requests.length > 0) exposures.add("metered");
  if (subagents.length > 0 || main.thread.forkedFrom) exposures.add("delegated");

  for (const call of calls) {
    exposures.add("called");
    if (call.commands.length > 0) exposures.add("ran:shell");
    if (call.reads.length > 0) exposures.add("read");
    if (call.changes) exposures.add("edited");
    for (const { check, head, text, typed: words } of call.main) {
      if (!check) continue;
      exposures.add(`ran:${check}`);
      // The whole command is kept unless it picks out some files or tests.
      const general = words.length <= 5 && !/["']|\w\.\w+(?:\s|:|$)|\s-(?:k|t|run)\b/.test(text);
      const name = general ? withoutRoot(text, root) : head;
      if (call.problem?.kind !== "cause" || call.problem.cause.kind === "diagnostic")
        checks.set(name, (checks.get(name) ?? 0) + (check === "test" ? 3 : 1));
    }
  }
  const [usual] = [...checks].sort((a, b) => b[1] - a[1]);
  return [...exposures, ...(usual ? [USUAL_CHECK + usual[0]] : [])].sort();
}
