import { stringify } from "yaml";
import { idFromName } from "@/lib/agent-files/ids";
import { estimateTokens } from "@/lib/agent-files/tokens";
import { formatCount, truncate } from "@/lib/core/format";
import { sha256 } from "@/lib/system/ids";
import { headingsOf } from "../append";
import { isWritablePath } from "../fix-file";
import { spokenRule } from "./habits";
import { fact, facts, sourcesOf, type Plan, type Template, type Workspace } from "./template";

const NAME_WORDS = 4;
const FILLER =
  /\b(?:please|can|could|you|the|an?|this|that|my|our|to|of|for|and|npm|pnpm|yarn|bun|npx|run)\b/gi;
/** Moving a shorter section is not worth the risk that it is missed. */
const MIN_SECTION_TOKENS = 400;

interface Skill {
  about: string;
  description: string;
  body: string;
  /** A person starts it by name, so in Claude Code it is a command. */
  typed?: boolean;
}

function nameFor(about: string): string {
  const words =
    about
      .replace(/https?:\S+/g, " ")
      .replace(FILLER, " ")
      .match(/[A-Za-z0-9]+/g) ?? [];
  if (words.length === 0) return `task-${sha256(about).slice(0, 6)}`;
  return idFromName(words.slice(0, NAME_WORDS).join(" ").slice(0, 48));
}

/** Writes it where each of the clients looks for it. */
async function addSkill(workspace: Workspace, { about, description, body, typed }: Skill): Promise<Plan> {
  const name = nameFor(about);
  const file = (header: object): string =>
    `---\n${stringify(header, { lineWidth: 0 })}---\n\n${body.trim()}\n`;
  const entries = sourcesOf(workspace).map((source) =>
    source === "claude-code" && typed
      ? [
          `.claude/commands/${name}.md`,
          `${file({ description, "disable-model-invocation": true })}\n$ARGUMENTS\n`,
        ]
      : [
          `${source === "claude-code" ? ".claude" : ".agents"}/skills/${name}/SKILL.md`,
          file({ name, description }),
        ],
  );
  for (const [path = ""] of entries)
    if (await workspace.read(path))
      return { manual: `${path} is already there. Tell people of it, or sharpen its description.` };
  return {
    summary: `Add the ${typed ? "command" : "skill"} \`${name}\`.`,
    texts: Object.fromEntries(entries),
  };
}

export const repeatedRequest: Template = (item, workspace) => {
  if (item.rule) return spokenRule(item, workspace, item.rule);
  const [prompt = "", task = "", skill = ""] = ["prompt", "task", "skill"].map((name) => fact(item, name));
  const request = task ? `${task.charAt(0).toUpperCase()}${task.slice(1)}.` : prompt;
  if (!request) return { manual: "The requests are no longer here to copy from." };
  // In a command, an exclamation mark before a code span would run it.
  const body = [request.replaceAll("!`", "! `"), skill && `Use the skill \`${skill}\`.`]
    .filter(Boolean)
    .join("\n\n");
  return addSkill(workspace, { about: request, description: truncate(request, 120), body, typed: true });
};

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
