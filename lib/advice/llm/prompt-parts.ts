// Both prompts use these, so a change here raises both of their versions.

export const CATEGORY_GUIDE = `Categories:
- cost: tokens or money spent for nothing.
- accuracy: wrong results: a failure that keeps coming, work called done that was not, a check that was skipped.
- context: what the agent should have known and did not: a missing fact, a rule told again, a wrong path.
- skills: a procedure or request that deserves a skill or slash command.
- workflow: how the work was steered: scope, order, approvals, hooks, hand-overs.`;

export const CHANGE_GUIDE = `"change" says what kind of fix the action is:
- add-instruction: a new line for the instruction file, given in "rule". Only for what will hold in later tasks too, since every line is paid for on every request. Read the instruction files first.
- enforce-rule: the files already say it and the agent ignored it. Copy that line into "existingRule", leave "rule" out, and name a hook, lint rule, permission or CI check that enforces it. Never propose a rule that is there.
- correct-instruction: a line of an instruction file, skill, command or subagent is wrong, stale or incomplete. Copy it into "existingRule", and put its replacement, if any, in "rule". Prefer this wherever one line is enough, as Debrief can then make the change itself.
- skill: a skill, slash command or subagent; name it and its steps. Before you propose to change one, read it with read_instructions: it may say so already.
- setting: a setting, permission or hook of the agent.
- repository: a script, test, configuration or document.`;

export function styleGuide(language: string): string {
  return `Write in ${language}, plainly, as to a colleague. Quotes, commands and paths stay as they are, and quotation marks go only around exact words. Do not count the sessions that you review. Put commands and paths in backticks and use no other Markdown. "title" is the thing to do, in a few words. Give no scores, grades or praise, and do not judge tone or working hours. Never recommend getting past a safeguard, such as skipping a hook or forcing a push, even if that worked. Give a web address only if a person or the project's files gave that very one: a draft with any other is refused.`;
}
