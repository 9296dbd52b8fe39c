// The advice for a step that people keep asking for.
import { addOwnRule, addRule, inOwnTerms, type Pattern, type Wording } from "../detector";
import { commonValues, commonest, facts, recurringValues, shareWith, tally } from "../text/details";
import { FOLLOW_UPS } from "../text/follow-ups";
import { code, listed, quoted } from "../text/phrases";
import { DELETES_BRANCHES, RETURNS } from "../text/steps/branches";
import type { FollowUp } from "../text/steps/follow-up";
import { isReview } from "../text/steps/reviews";
import { termsOf } from "./step-terms";
import { usualSkills, usualWork } from "./turn-work";

const FEW_SESSIONS = 3;
const NEARLY_ALL = 0.8;
const CHANGELOG = "update-the-changelog";
const CLEAN_UP = "clean-up-branches";

/** People open sessions for the changelog, as they do before a release. A rule for each commit would not spare those. */
function wordChangelogTask(file: string): Pick<Wording, "title" | "impact" | "action"> {
  return {
    title: `Add a command that brings ${file} up to date`,
    impact: "Most of these came before any edit, as a task of their own.",
    action: `Add a skill or slash command that compares ${file} with the commits since the last release, and adds what is missing.`,
  };
}

/** Where few people ask for branches to be deleted, the command deletes none. */
const RETURN_ONLY = {
  title: "Add a command that returns to the default branch and updates it",
  impact: "A command would hold those steps in one place.",
  action: "Add a skill or slash command that switches to the default branch and pulls its latest commits.",
};

/** The checks with which the agent usually answered, as a sentence for the rule. */
function usualChecks({ details }: Pattern): string {
  const means = [usualWork(details).checks ?? []].flat().map(String);
  return means.length > 0 ? ` Use ${listed(means.map((one) => code(one)))}.` : "";
}

/** The skill with which the agent usually reviewed, as a sentence for the rule. It may come from a plugin. */
function usualReview({ details }: Pattern): string {
  const skill = usualSkills(details).find((name) => /review/i.test(name));
  return skill ? ` Use the ${code(skill)} skill if you have it.` : "";
}

function feedbackFix(pattern: Pattern): Pick<Wording, "action" | "rule" | "fixOwner"> {
  const skills = usualSkills(pattern.details);
  if (skills.length === 0)
    return {
      action: `Add a skill that reads the unresolved review threads and the failing checks and fixes them, and say in ${pattern.instructionFile} to use it after each push to a pull request.`,
    };
  // The skill is there, and only has to be started. Other people may not have it.
  return addOwnRule(
    pattern.source,
    `After you push to a pull request, wait for its checks and automatic reviews, then use ${listed(skills.map((skill) => code(skill)))} without being asked.`,
  );
}

/** The installed skill with which the agent has answered this request more than once. */
function answeringSkill({ helper }: FollowUp, { details }: Pattern): string | undefined {
  return tally(details, "skills").find(
    ([name, count]) => count >= 2 && helper?.test(`/${name.split(":").at(-1)}/SKILL.md`),
  )?.[0];
}

function wordSharing(skill: string, { people = 1 }: Pattern): Omit<Wording, "seen" | "detail"> {
  return {
    title: `Share the skill ${code(skill)} with everyone who works here`,
    impact: `The installed skill ${code(skill)} has answered this more than once, so no new command is needed.`,
    action: `Put ${code(skill)} in the repository, or turn its plugin on in the project's settings.`,
    covered: people === 1,
  };
}

/** What is left to type where a skill does only a part of the request, or is seldom started by it. */
function wordBuildingOn(
  skill: string,
  { id, command }: FollowUp,
  { details }: Pattern,
): Pick<Wording, "impact" | "action"> | undefined {
  const uses = details.filter(({ skills }) => [skills].flat().includes(skill)).length;
  const returns = details.filter(({ prompt }) => RETURNS.test(String(prompt))).length;
  if (id === CLEAN_UP && returns * 3 >= details.length && !/merge/i.test(skill))
    return {
      impact: `The installed skill ${code(skill)} answered the request in at least ${uses} of them, and is for the branches. In ${returns}, the person also asked for the default branch.`,
      action: `Add a skill or slash command for after a merge: it switches to the default branch, fast-forwards it, and then runs ${code(skill)}.`,
    };
  if (uses >= details.length * NEARLY_ALL) return undefined;
  return {
    impact: `The installed skill ${code(skill)} was used in only ${uses} of them.`,
    action: `Add a skill or slash command that ${command}. Have it use ${code(skill)} for the steps that this covers.`,
  };
}

export function wordFollowUp(pattern: Pattern): Wording | null {
  const { details } = pattern;
  const followUp = FOLLOW_UPS.find(({ id }) => id === commonest(details, "step"));
  if (!followUp) return null;
  const { id: step, task } = followUp;
  const prompts = commonValues(details, "prompt", 10).sort((a, b) => a.length - b.length);
  const prompt = commonest(details, "prompt");
  // A rule sends every such change to the files that it names, so nearly every request must have led to them.
  const answered = details.filter((detail) => tally([detail], "files").length > 0).length;
  const usual = Math.max(2, details.length / 3, answered * 0.75);
  // A project has one changelog but many documents, so one of those is named only if every request was about it.
  const files = tally(details, "files")
    .filter(([, count]) => count >= Math.min(details.length, step === CHANGELOG ? usual : Infinity))
    .slice(0, 3)
    .map(([path]) => path);
  const named = listed(files.map((path) => code(path)));
  const seen = `a person asked the agent to ${task}, with words like ${listed(prompts.slice(0, 2).map((text) => quoted(text, 90)))}`;
  const detail = facts({ step, prompt, prompts: prompts.slice(0, 3), files });
  if (step === CHANGELOG && shareWith(pattern.details, "ownTask") > 0.5)
    return {
      ...wordChangelogTask(named || "the changelog"),
      seen,
      certainty: 0.8,
      detail: { ...detail, ownTask: true },
    };

  const answeredBy = answeringSkill(followUp, pattern);
  const rest = answeredBy && wordBuildingOn(answeredBy, followUp, pattern);
  if (rest)
    return {
      title: followUp.title(named),
      seen,
      ...rest,
      certainty: 0.8,
      detail: { ...detail, ...usualWork(details), skill: answeredBy },
    };
  if (answeredBy) return { ...wordSharing(answeredBy, pattern), seen, detail: { ...detail, answeredBy } };
  // A command saves nothing on a few short requests that each ask for something a little different.
  const isLoose = details.length <= FEW_SESSIONS && prompts.length === details.length;
  const certainty = isLoose ? 0.45 : 0.8;
  if (step === CLEAN_UP && prompts.filter((text) => DELETES_BRANCHES.test(text)).length * 3 < prompts.length)
    return { ...RETURN_ONLY, seen, certainty, detail: { ...detail, keepsBranches: true } };
  if (followUp.command)
    return {
      title: followUp.title(named),
      seen,
      impact: "A command would hold those steps in one place.",
      action: `Add a skill or slash command that ${followUp.command}.`,
      certainty,
      detail: { ...detail, ...usualWork(details) },
    };

  const endsInPullRequest = step.startsWith("work-") && shareWith(pattern.details, "withPullRequest") >= 0.5;
  const examples = recurringValues(details, "files").map((path) => code(path));
  const some =
    examples.length > 0 && step !== CHANGELOG
      ? `the documents that describe it, such as ${listed(examples.slice(0, 3))},`
      : "";
  const section = shareWith(pattern.details, "unreleased") > 0 ? ", under “Unreleased”" : "";
  const rule = followUp.rule?.((named || some) + section);
  const ending = endsInPullRequest ? " When the work is done, open a pull request, and do not merge it." : "";
  const costsTurns = shareWith(pattern.details, "costsTurn") > 0;
  const means =
    followUp.needs === "check" ? usualChecks(pattern) : isReview(followUp) ? usualReview(pattern) : "";
  const terms = termsOf(step, details);
  const isStock = followUp.needs !== undefined && !means && !terms;
  return {
    // It holds for every quote. What only some of them ask for goes into the rule.
    title: followUp.title(named),
    seen,
    impact: terms?.impact ?? "As a part of the work, the step would not have to be asked for.",
    ...(rule
      ? addRule(pattern, rule + ending + means + (terms ? ` ${terms.rule}` : ""))
      : feedbackFix(pattern)),
    ...(isStock && rule && inOwnTerms(pattern, rule)),
    // A rule about "the documentation" tells an agent nothing that it does not know.
    certainty: followUp.files && !named && !some && step !== CHANGELOG ? 0.55 : 0.8,
    // One line saves a person's turns, unless somebody has yet to work out what it should say.
    ease: isStock ? 0.4 : rule && costsTurns ? 1 : undefined,
    weighs: costsTurns || !rule ? undefined : "light",
    detail: { ...detail, ...(!rule && { task, ...usualWork(details) }) },
  };
}
