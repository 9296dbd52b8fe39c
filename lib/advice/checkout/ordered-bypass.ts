// An agent that goes round a safeguard because an agent file tells it to has done nothing wrong.
import { reworded, type Worded } from "@/lib/advice/reports/wording";
import { code } from "@/lib/detectors/text/phrases";
import { capitalise } from "@/lib/platform/utils/text";
import type { AgentText } from "./agent-texts";
import { firstLine, placeOf, wordsOf } from "./find-lines";
import { orderedCommands } from "./ordered-commands";

/** Null unless the instructions order the option that the agent used. */
export function byOrderedBypass(worded: Worded, loaded: AgentText[], frequency: string): Worded | null {
  const { detector, detail } = worded.words;
  const [means = ""] = [detail.means ?? []].flat().map(String);
  if (detector !== "bypassed-safeguard" || !means.includes("--")) return null;
  const orders = (text: string): boolean =>
    orderedCommands(text).some((command) => ` ${command} `.includes(` ${means} `));
  const line = firstLine(loaded, orders);
  if (!line) return null;
  return reworded(worded, {
    title: `Decide whether ${code(line.path)} should still order ${code(means)}`,
    // A session whose log shows the order has no finding.
    why: `In at least ${frequency}, the agent used ${code(means)}, which goes round a safeguard. ${capitalise(placeOf(line))} says ${wordsOf(line)}`,
    pattern: `The agent used ${code(means)}, as ${code(line.path)} tells it to (${frequency}).`,
    action: `Remove the reason for ${code(means)}, and then ${placeOf(line)}. Until then, have that line name any of the skipped checks that the agent must run by hand.`,
    rule: null,
    detail: { ...detail, mayBeMeant: true },
  });
}
