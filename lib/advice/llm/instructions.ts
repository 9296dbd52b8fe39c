import { z } from "zod";
import { type ContextTool, defineContextTool } from "@/lib/platform/llm/context-tool";
import { asData } from "@/lib/platform/llm/data";
import { clipToBytes, wireBytes } from "@/lib/platform/llm/size";
import { takeWithin } from "./prompt-size";

/** An instruction file, with its secrets masked. */
export interface InstructionFile {
  name: string;
  text: string;
}

export interface Instructions {
  files: InstructionFile[];
  /** Skills, commands and subagents. The lines that bear on a proposal are shown, and the rest on request. */
  others: InstructionFile[];
  /** Where the project's folder is not at hand, the files are as a session's log recorded them. */
  origin: "disk" | "logs" | "unknown";
  /** The names of the skills and slash commands that it is known to have. */
  skills: string[];
}

export interface InstructionsSection {
  text: string;
  /** Reads what the text leaves out. */
  contextTools: ContextTool[];
  notes: string[];
}

const SKILLS_SHARE = 0.1;

const INTRODUCTIONS = {
  disk: "As they are today, which may be later than the work below.",
  logs: "Only those that a recent log recorded. There may be others, so do not claim that a rule is missing.",
};

/** As many whole lines as fit, and what is left. */
function takeLines(text: string, bytes: number): [taken: string, rest: string] {
  const clipped = clipToBytes(text, bytes);
  const end = clipped === text ? text.length : clipped.lastIndexOf("\n") + 1 || clipped.length;
  return [text.slice(0, end), text.slice(end)];
}

/** Reads a skill, command or subagent, or the rest of a file that was `cut`. Empty if there is none of those. */
export function instructionTools({ others }: Instructions, cut: Map<string, string>): ContextTool[] {
  const unread = new Map([...cut, ...others.map(({ name, text }) => [name, text] as const)]);
  if (unread.size === 0) return [];
  const tool = defineContextTool({
    name: "read_instructions",
    description:
      "Gives a skill, command or subagent by its path or name, or the rest of an instruction file that was cut in the brief.",
    input: z.object({ file: z.string() }),
    fetch({ file }, roomBytes) {
      const names = [...unread.keys()];
      const isMeant = (name: string): boolean =>
        [".md", "/SKILL.md"].some((ending) => name.endsWith(`/${file.replace(/^\//, "")}${ending}`));
      const name = unread.has(file) ? file : names.find(isMeant);
      if (name === undefined)
        return `That file is not at hand, or you have all of it. Files with more: ${clipToBytes(names.join(", "), roomBytes - 100)}.`;
      const [taken, rest] = takeLines(unread.get(name) ?? "", roomBytes - 300);
      unread.delete(name);
      return asData(name, taken) + (rest && "\nThe rest does not fit.");
    },
  });
  return [tool];
}

/** Short files go whole, and the long ones share what is left of `bytes`. */
function filesSection(instructions: Instructions, bytes: number): InstructionsSection {
  const { files, origin } = instructions;
  const heading = "# The project's instruction files";
  if (origin === "unknown")
    return {
      text: `${heading}\nUnknown: the project's folder is not at hand and the logs hold no copy. Do not claim that a rule is or is not there.`,
      contextTools: [],
      notes: [
        "The model could not see the project's instruction files, so a rule that it proposes may exist already.",
      ],
    };
  if (files.length === 0)
    return {
      text: `${heading}\nIt has none yet.`,
      contextTools: instructionTools(instructions, new Map()),
      notes: [],
    };

  const unread = new Map<string, string>();
  const shown = new Map<InstructionFile, string>();
  let left = bytes;
  for (const file of files.toSorted((a, b) => a.text.length - b.text.length)) {
    const frame = 140 + wireBytes(file.name);
    const [taken, rest] = takeLines(file.text, Math.max(0, left / (files.length - shown.size) - frame));
    if (rest) unread.set(file.name, rest);
    shown.set(
      file,
      asData(file.name, taken.trimEnd()) + (rest && "\nCut here; read_instructions gives the rest."),
    );
    left -= wireBytes(taken) + frame;
  }
  const cut = [...unread.keys()].join(", ");
  return {
    text: [heading, INTRODUCTIONS[origin], ...files.map((file) => shown.get(file))].join("\n"),
    contextTools: instructionTools(instructions, unread),
    notes: [
      ...(origin === "logs"
        ? ["The model saw the instruction files as the logs recorded them, not as they are today."]
        : []),
      ...(cut
        ? [`The model was given only the start of ${cut}; its proposed rules were checked against the whole.`]
        : []),
    ],
  };
}

/** What the project already tells its agents, so that none of it is proposed again. */
export function instructionsSection(instructions: Instructions, bytes: number): InstructionsSection {
  const names = takeWithin(instructions.skills, bytes * SKILLS_SHARE, (name) => name);
  if (names.length === 0) return filesSection(instructions, bytes);
  const skills = `# Skills and commands that it already has\nExtend one of these before you propose a new one.\n${asData("skills", names.join(", "))}`;
  const section = filesSection(instructions, bytes - wireBytes(skills));
  return { ...section, text: `${section.text}\n\n${skills}` };
}
