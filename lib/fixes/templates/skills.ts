import { estimateTokens } from "@/lib/agent-files/tokens";
import { formatCount, truncate } from "@/lib/core/format";
import { capitalise } from "@/lib/core/text";
import { headingsOf } from "../append";
import { isWritablePath } from "../fix-file";
import { addSkill } from "./add-skill";
import { spokenRule } from "./habits";
import { fact, facts, type Template } from "./template";

/** Moving a shorter section is not worth the risk that it is missed. */
const MIN_SECTION_TOKENS = 400;
const BRIEF_REQUEST_CHARS = 40;

/** The steps of "investigate a linked issue" and its kin, by their verb. */
const LINK_STEPS: Record<string, string[] | undefined> = {
  investigate: [
    "Find the code concerned, and reproduce the problem if you can.",
    "Report the cause with file and line, and the smallest fix. Change nothing yet.",
  ],
  fix: [
    "Reproduce the problem, with a failing test if you can, and then fix its cause.",
    "Run the project's checks, and report what changed and why.",
  ],
  review: [
    "Check it against the code around it and the project's instructions.",
    "Report what you found, worst first, with file and line. Change nothing.",
  ],
};

export const repeatedRequest: Template = (item, workspace) => {
  if (item.rule) return spokenRule(item, workspace, item.rule);
  const [prompt = "", task = "", skill = ""] = ["prompt", "task", "skill"].map((name) => fact(item, name));
  const request = task ? `${capitalise(task)}.` : prompt.trim();
  if (!request) return { manual: "The requests are no longer here to copy from." };

  const steps = LINK_STEPS[task.split(" ")[0] ?? ""];
  const numbered = ["Read all that the link holds, comments included.", ...(steps ?? [])]
    .map((step, index) => `${index + 1}. ${step}`)
    .join("\n");
  // In a command, an exclamation mark before a code span would run it.
  const body = [request.replaceAll("!`", "! `"), skill && `Use the skill \`${skill}\`.`, steps && numbered];
  return addSkill(workspace, {
    about: request,
    description: truncate(request.replace(/\s+/g, " "), 120),
    body: body.filter(Boolean).join("\n\n"),
    typed: true,
    todo: steps ? "Its steps are a start; make them your own." : missingFrom(request),
  });
};

function missingFrom(request: string): string {
  if (request.endsWith("…")) return "Only the start of the request is here; complete it.";
  return request.length < BRIEF_REQUEST_CHARS
    ? "The request is brief, so add the steps that it stands for."
    : "";
}

export const repeatedProcedure: Template = (item, workspace) => {
  const steps = facts(item, "steps");
  const [first] = steps;
  if (!first) return { manual: "The steps are no longer here to copy from." };
  return addSkill(workspace, {
    about: first,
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
      return headingsOf(lines).flatMap((from, index, starts) => {
        const [heading = "", ...body] = lines.slice(from, starts[index + 1]);
        const rest = lines.toSpliced(from, body.length + 1).join("\n");
        return heading.startsWith("## ")
          ? { path, rest, title: heading.slice(3).trim(), body: body.join("\n") }
          : [];
      });
    });
  const [longest] = sections.sort((a, b) => b.body.length - a.body.length);
  const tokens = estimateTokens(longest?.body ?? "");
  if (!item.actionable || !longest || tokens < MIN_SECTION_TOKENS)
    return {
      manual:
        "What is loaded comes mostly from skills, servers and tools in one person's set-up, not from the project's files.",
    };

  const { path, rest, title, body } = longest;
  const description = `This project's guidance on ${truncate(title, 80)}. Use it when a task touches that.`;
  const plan = await addSkill(workspace, { about: title, description, body: `# ${title}\n${body}` });
  if ("manual" in plan) return plan;
  return {
    summary: `Move "${title}", about ${formatCount(tokens)} tokens, from ${path} into a skill. Keep it where it is if every task needs it.`,
    texts: { [path]: rest, ...plan.texts },
  };
};
