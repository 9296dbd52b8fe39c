import type { Item } from "@/lib/advice/reports/types";
import { sentences } from "@/lib/detectors/text/content-words";
import { FOLLOW_UPS } from "@/lib/detectors/text/follow-ups";
import { code, listed } from "@/lib/detectors/text/phrases";
import { formatCount, truncate } from "@/lib/platform/utils/format";
import { estimateTokens } from "@/lib/platform/utils/tokens";
import { findLine } from "../find-rule";
import { isWritablePath } from "../fix-file";
import { sectionsOf } from "@/lib/advice/checkout/sections";
import { addSkill, nameFor, type Skill } from "./add-skill";
import { spokenRule } from "./habits";
import {
  backToDefault,
  changelogTask,
  cleanUp,
  lacksDiff,
  linkTask,
  reviewBranch,
  reviewFeedback,
  updateBranch,
} from "./playbooks";
import { type ProjectTerms, projectTerms, squashes } from "./project-terms";
import { withOwnReview } from "./review-rules";
import { addRule, lineOf, teamInstructions } from "./rule";
import { fact, facts, type Plan, type Template, type Workspace } from "./template";

/** Moving a shorter section is not worth the risk that it is missed. */
const MIN_SECTION_TOKENS = 400;
const MIN_SHARE_OF_FILE = 0.1;
/** A rule has to be in every request, whatever it costs. */
const HOLDS_RULES =
  /\b(?:never|always|must|do not|don['’]t|critical|important|mandatory|required|forbidden|secrets?|security)\b|禁止|不要|必须|务必/i;
/** A request that starts otherwise is a remark in a conversation, and means nothing outside it. */
const TASK_VERB =
  /^(?:please )?(?:add|audit|build|bump|check|clean|compare|create|deploy|draft|generate|list|prepare|publish|refactor|regenerate|release|review|run|summari[sz]e|sync|test|translate|triage|update|upgrade|verify|write) /i;
/** With fewer words, a request is no description of its task. */
const WHOLE_REQUEST_WORDS = 7;

async function addFeedbackSkill(item: Item, workspace: Workspace, terms: ProjectTerms): Promise<Plan> {
  const said = FOLLOW_UPS.find(({ id }) => id === item.detail.step)?.said;
  const own = findLine(await teamInstructions(workspace), (line) => said?.test(line) === true);
  if (own)
    return {
      manual: `${own.path} has its own steps for review comments${lineOf(own, workspace)}, and a stock skill could go against them. Draft the skill with a model, or hand it over.`,
    };
  const skill = reviewFeedback(item, terms);
  const plan = await addSkill(workspace, skill);
  if ("manual" in plan) return plan;
  // Without the line, somebody would still have to ask for the skill.
  const rule = `After you open or push to a pull request, follow the \`${skill.name}\` skill without waiting to be asked.`;
  const pointer = await addRule(item, workspace, rule);
  if ("manual" in pointer) return plan;
  return { summary: `${plan.summary} ${pointer.summary}`, texts: { ...plan.texts, ...pointer.texts } };
}

async function addCleanUp(item: Item, workspace: Workspace, terms: ProjectTerms): Promise<Plan> {
  if (item.detail.keepsBranches) return addSkill(workspace, backToDefault(terms));
  if (item.detail.usesGh || !(await squashes(workspace))) return addSkill(workspace, cleanUp(item, terms));
  return {
    manual:
      "This repository squashes its merges, so git cannot tell which branches are merged, and the sessions show no other way to ask. Write the command by hand or with a model, with your way to look up a branch's pull request.",
  };
}

/** A task in a person's own words, with the commands that most of its sessions ran. */
function ownTask(item: Item): Skill | null {
  const request = fact(item, "prompt").trim();
  const steps = facts(item, "ran");
  const isWhole = request.split(/\s+/).length >= WHOLE_REQUEST_WORDS;
  const isLasting = TASK_VERB.test(request) && !/…$|https?:|#\d{2}/.test(request);
  if (!isLasting || (!isWhole && steps.length < 2)) return null;
  const skill = fact(item, "skill");
  // A command of the skill's own name would hide the skill.
  if (nameFor(request) === skill.split(":").at(-1)) return null;
  const body = [
    // In a command, an exclamation mark before a code span would run it.
    request.replaceAll("!`", "! `"),
    skill && `Use the skill \`${skill}\`.`,
    steps.length > 0 && `This takes ${listed(steps.map((step) => code(step)))}.`,
  ];
  return {
    name: nameFor(request),
    description: truncate(sentences(request)[0] ?? request, 200),
    body: body.filter(Boolean).join("\n\n"),
    typed: true,
  };
}

function pastedOrders(item: Item): Skill {
  const orders = facts(item, "lines").map((line) => `- ${line.replaceAll("!`", "! `")}`);
  return {
    name: "usual-orders",
    description: "Carry out a task under the usual orders. Use it only when you are asked to.",
    body: `Carry out the task that you are given, and keep to these orders:\n\n${orders.join("\n")}`,
    typed: true,
    argument: "<task>",
  };
}

export const repeatedRequest: Template = async (item, workspace) => {
  if (item.detail.phrase || item.detail.endings)
    return { manual: "Only a person can say which tasks this holds for." };
  if (item.detail.askedBy) return { manual: "Only its author can tell where that skill takes its defaults." };
  if (item.detail.answeredBy)
    return { manual: "The skill's text is not in the logs, so a person has to share it." };
  if (item.detail.lines && !item.rule) return addSkill(workspace, pastedOrders(item));
  const terms = await projectTerms(workspace);
  if (fact(item, "step") === "clean-up-branches") return addCleanUp(item, workspace, terms);
  if (item.rule) return spokenRule(item, workspace, await withOwnReview(item.rule, workspace));
  if (fact(item, "step") === "address-review-feedback") return addFeedbackSkill(item, workspace, terms);
  if (item.detail.ownTask) return addSkill(workspace, changelogTask(item));
  if (fact(item, "step") === "resolve-conflicts") return addSkill(workspace, updateBranch(item, terms));
  if (fact(item, "step") === "review-a-branch") return addSkill(workspace, reviewBranch(item, terms));
  if (lacksDiff(item))
    return {
      manual:
        "Debrief knows no way to get the diff and the comments behind such a link, and a review needs both. Supply those commands by hand, or draft it with a model or a hand-over.",
    };
  const skill = fact(item, "step") ? null : (linkTask(item, terms) ?? ownTask(item));
  return skill
    ? addSkill(workspace, skill)
    : {
        manual:
          "Debrief could not put this request, or what its sessions did, into steps that stand alone. Draft the command with a model, or hand it over to an agent.",
      };
};

export const repeatedProcedure: Template = (item, workspace) => {
  const steps = facts(item, "steps");
  const [first] = steps;
  if (!first) return { manual: "The steps are no longer here to copy from." };
  if (steps.some((step) => step.endsWith("…")))
    return {
      manual: "The logs' commands are too long to copy. Draft the skill with a model, or hand it over.",
    };
  return addSkill(workspace, {
    name: nameFor(first),
    description: `The ${steps.length} steps that this project runs in order. Use it before running ${truncate(first, 80)}.`,
    body: `Run these in order, and stop at the first that fails:\n\n\`\`\`sh\n${steps.join("\n")}\n\`\`\``,
  });
};

/** Moves the longest section of the instructions into a skill, which is loaded only when it is needed. */
export const openingContext: Template = async (item, workspace) => {
  const sections = workspace.readings
    .flatMap(({ loaded }) => loaded)
    .filter(({ path }) => isWritablePath(path))
    .flatMap(({ path, text }) => {
      const lines = text.split("\n");
      return sectionsOf(lines)
        .flatMap(({ start, level }) => (level <= 2 ? start : []))
        .flatMap((from, index, starts) => {
          const [heading = "", ...body] = lines.slice(from, starts[index + 1]);
          const rest = lines.toSpliced(from, body.length + 1).join("\n");
          return heading.startsWith("## ")
            ? { path, rest, title: heading.slice(3).trim(), body: body.join("\n") }
            : [];
        });
    });
  const [longest] = sections
    .filter(({ title, body }) => !HOLDS_RULES.test(`${title} ${body}`))
    .sort((a, b) => b.body.length - a.body.length);
  const tokens = estimateTokens(longest?.body ?? "");
  const least = Math.max(MIN_SECTION_TOKENS, estimateTokens(longest?.rest ?? "") * MIN_SHARE_OF_FILE);
  if (item.actionable && tokens < least)
    return {
      manual: "No long section of the instructions is free of rules, and a rule must not move into a skill.",
    };
  if (!item.actionable || !longest)
    return {
      manual:
        "What is loaded comes mostly from skills, servers and tools in one person's set-up, not from the project's files.",
    };

  const { path, rest, title, body } = longest;
  const description = `This project's guidance on ${truncate(title, 80)}. Use it when a task touches that.`;
  const plan = await addSkill(workspace, { name: nameFor(title), description, body: `# ${title}\n${body}` });
  if ("manual" in plan) return plan;
  return {
    summary: `Move "${title}", about ${formatCount(tokens)} tokens, from ${path} into a skill. Keep it where it is if every task needs it.`,
    texts: { [path]: rest, ...plan.texts },
  };
};
