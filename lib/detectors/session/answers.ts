import { z } from "zod";
import type { ToolEvent } from "@/lib/logs/transcript/events";
import { tryParseJson } from "@/lib/platform/utils/json";

const ASKS = /^(?:AskUserQuestion|request_user_input|question|ask_user)$/;
/** `"question"="answer"`, or Codex's `"answers":["answer"]`. */
const ANSWER =
  /"="(.*?)"(?=, "|\. |\.?$| user notes:| selected preview)|"answers": ?\[(?:"[^"]*", ?)*"((?:[^"\\]|\\.)*)"\]/gs;

/** What a person typed in answer to the agent's questions. An option that was only picked is the agent's own text. */
export function typedAnswers({ name, input, output, status }: ToolEvent): string[] {
  if (!ASKS.test(name) || status !== "ok") return [];
  const isOffered = (text: string): boolean => input.includes(JSON.stringify(text).slice(1, -1));
  return [...output.slice(0, 10_000).matchAll(ANSWER)]
    .map(([, plain, inJson]) => (plain ?? inJson ?? "").replace(/^user_note: /, "").trim())
    .filter((answer) => answer !== "" && !answer.split(", ").every(isOffered));
}

export const isAnsweredQuestion = ({ name, status }: ToolEvent): boolean =>
  ASKS.test(name) && status === "ok";

const formSchema = z.object({ questions: z.array(z.object({ question: z.string(), header: z.string() })) });

/** The questions of a form that have a heading, each with its answer. */
export function answeredQuestions(event: ToolEvent): { question: string; header: string; answer: string }[] {
  const form = isAnsweredQuestion(event) ? tryParseJson(formSchema, event.input) : undefined;
  return (form?.questions ?? []).flatMap((asked) => {
    const at = event.output.indexOf(`${asked.question}"="`);
    const [match] = at < 0 ? [] : event.output.slice(at + asked.question.length).matchAll(ANSWER);
    return match?.[1] ? { ...asked, answer: match[1] } : [];
  });
}
