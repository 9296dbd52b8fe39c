import { z } from "zod";
import { asData } from "@/lib/model/data";
import { defineMaterial, type Material } from "@/lib/model/draft-task";
import { clipToBytes, wireBytes } from "@/lib/model/size";

/** An instruction file, with its secrets masked. */
export interface InstructionFile {
  name: string;
  text: string;
}

export interface Instructions {
  files: InstructionFile[];
  /** Where the project's folder is not at hand, the files are as a session's log recorded them. */
  origin: "disk" | "logs" | "unknown";
}

export interface InstructionsSection {
  text: string;
  /** Reads on where the text was cut. Empty if nothing was. */
  materials: Material[];
  notes: string[];
}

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

function readOn(unread: Map<string, string>): Material {
  return defineMaterial({
    name: "read_instructions",
    description: "Gives the rest of an instruction file that was cut in the brief.",
    input: z.object({ file: z.string() }),
    available: () => unread.size > 0,
    fetch({ file }, roomBytes) {
      const text = unread.get(file);
      if (text === undefined)
        return `Nothing more of that. Files with more: ${[...unread.keys()].join(", ")}.`;
      unread.delete(file);
      const [taken, rest] = takeLines(text, roomBytes - 300);
      return asData(file, taken) + (rest && "\nThe rest does not fit.");
    },
  });
}

/** Short files go whole, and the long ones share what is left of `bytes`. */
export function instructionsSection({ files, origin }: Instructions, bytes: number): InstructionsSection {
  const heading = "# The project's instruction files";
  if (origin === "unknown")
    return {
      text: `${heading}\nUnknown: the project's folder is not at hand and the logs hold no copy. Do not claim that a rule is or is not there.`,
      materials: [],
      notes: [
        "The model could not see the project's instruction files, so a rule that it proposes may exist already.",
      ],
    };
  if (files.length === 0) return { text: `${heading}\nIt has none yet.`, materials: [], notes: [] };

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
    materials: cut ? [readOn(unread)] : [],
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
