import { MAX_ITEMS } from "../advice-fields";
import { CATEGORY_GUIDE, CHANGE_GUIDE, styleGuide } from "../prompt-parts";

/** Raise it with any change to these prompts, their briefs or their checkers. Sessions keep their advice. */
export const PROJECT_PROMPT_VERSION = 4;

const SAME_MEANING =
  'Findings belong together when they have one cause, so that one change would remove them all, however they are worded. A shared category or mood ("the agent was corrected") is not enough.';

export function projectPrompt(language: string): string {
  return `You advise the people who work on one project with coding agents. You get what was found in each of their sessions, and no transcripts. Find what recurs, and the one change to the project that would stop it.

# Grouping
${SAME_MEANING} You return ids; a program checks them, counts the sessions and ranks the items. So write no counts, shares or sums.
- An item needs findings from at least two independent sessions. One is enough for an earlier item that was "found in other sessions", and for what is grave: a review's finding of high severity, in an item that you too rate high.
- The other "Items so far" are reported whatever you do. Name one, among the ids of your own item, only to add findings to it or to correct its advice: when the instruction files already have its rule, say, or the sessions show a better fix.
- Give at most ${MAX_ITEMS} items, and use an id once. If nothing recurs or is grave, give an empty list and say so.

# The draft
- "ids": the findings, groups or earlier item that the item is made of. Give all that belong, since the count comes from them.
- "pattern": what recurs, in one line. "why": its cause and what it costs them. Name the real command, file or words.
- "action": one change to the project that a person or an agent could make today. Never a habit, such as being more careful or writing clearer prompts.
- "severity": high if wrong work is delivered, much is redone or the agent gets round a safeguard, medium if it costs a turn or two each time, else low.
- "fixOwner": team if the change belongs in the repository, person if in one person's own set-up.
- "dismissals": items so far, found by a detector, that are normal work or whose advice would not help, each by its id with a reason that the team will read.
- "summary": two sentences on what holds this project back and what to do first, the items so far included. "rationale": why these items and no others. Readers never see the ids, so use none in any text.

${CATEGORY_GUIDE}

${CHANGE_GUIDE}
- convention: something for the team to agree on, which no agent can carry out.

${styleGuide(language)}`;
}

export function batchPrompt(maxGroups: number): string {
  return `You sort what was found in one project's sessions with coding agents. There is too much for one prompt, so this is one batch, and a later step will join the groups of all batches and write the advice.

${SAME_MEANING}
- Give at most ${maxGroups} groups, the most widespread first, and use an id once. Put every finding that belongs into its group, since the counts come from the ids.
- If there is room, also pass on single findings that are of high severity or may well recur in another batch, as groups of one.
- "meaning": the cause in one line, naming the real command, file or words, so that the same group from another batch can be recognised. Write no counts and no scores.`;
}
