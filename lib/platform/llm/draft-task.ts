import { z } from "zod";
import type { ContextTool } from "./context-tool";
import type { Tool, Turn } from "./conversation";
import type { Fault } from "./faults";

export const MAX_REQUESTS = 8;
export const MAX_DRAFTS = 3;

export const SUBMIT = "submit_draft";
export const COMPLETE = "complete";

export type DraftStep =
  { kind: "request"; name: string; input: unknown; result: string } | { kind: "draft"; faults: Fault[] };

export interface DraftTask<Draft> {
  /** The role and the rules. The steps of the loop are added to it. */
  system: string;
  brief: string;
  draft: z.ZodType<Draft>;
  /** Every fault of a draft that has the right shape. */
  check(draft: Draft): Fault[] | Promise<Fault[]>;
  /** Faults that can be found in a draft of the wrong shape, so that one answer names them all. */
  checkMisshapen?(draft: unknown): Fault[];
  /**
   * For a draft with a list of `items`: those that pass are kept, and only the others are asked for again. A new
   * item takes the place of a kept one with which it shares a key.
   */
  keysOfItem?(item: Record<string, unknown>): unknown[];
  contextTools?: ContextTool[];
  onStep?(step: DraftStep): void;
}

function describeSteps<Draft>(task: DraftTask<Draft>): string {
  const names = task.contextTools?.map(({ name }) => name).join(", ");
  const steps = [
    names &&
      `If the brief is not enough, ask for more with ${names}: at most ${MAX_REQUESTS} requests in all, ` +
        "and fewer if their answers are long, so put the most useful in one turn. Nothing is sent twice.",
    `Call ${SUBMIT} with one line of reasoning and the draft. A program checks it and lists any faults; ` +
      `correct them all and submit ${task.keysOfItem ? "again" : "the whole draft again"}. You have ${MAX_DRAFTS} drafts.`,
    `Call ${COMPLETE}, best in the same turn as ${SUBMIT}. It is refused until a draft has passed, and in ` +
      "a turn that asks for material.",
  ].filter(Boolean);
  return ["# Steps", ...steps.map((step, index) => `${index + 1}. ${step}`)].join("\n");
}

/** One schema for each kind of draft, so that it is converted once. */
const submissions = new WeakMap<z.ZodType, z.ZodType>();

export function draftTools<Draft>(task: DraftTask<Draft>, contextTools: ContextTool[]): Tool[] {
  const submission = submissions.get(task.draft) ?? z.object({ reasoning: z.string(), draft: task.draft });
  submissions.set(task.draft, submission);
  return [
    ...contextTools,
    {
      name: SUBMIT,
      description: "Submits a whole draft to be checked.",
      input: submission,
    },
    { name: COMPLETE, description: "Ends the work with the last draft that passed.", input: z.object({}) },
  ];
}

/** The first turn of the loop, for sizing a brief and for previews. */
export function openingTurn<Draft>(task: DraftTask<Draft>): Turn {
  const contextTools = task.contextTools?.filter((tool) => tool.available?.() ?? true) ?? [];
  return {
    system: `${task.system}\n\n${describeSteps({ ...task, contextTools })}`,
    messages: [{ role: "user", content: task.brief }],
    tools: draftTools(task, contextTools),
  };
}

/** Room that a brief and the results of its tools leave free, for a refused draft and the checker's answer. */
export function draftReserve(promptBytes: number): number {
  return Math.min(12_000, Math.floor(promptBytes / 6));
}
