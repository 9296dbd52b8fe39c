import type { Message, Model, ToolCall, Turn } from "@/lib/model/conversation";
import type { Material } from "@/lib/model/draft-task";
import { ModelError } from "@/lib/model/errors";
import { checkShape, listFaults } from "@/lib/model/faults";
import { turnBytes } from "@/lib/model/outgoing";
import { clipToBytes } from "@/lib/model/size";
import type { ChatTask, RunScope } from "./kind";
import type { Recorder } from "./recorder";

const MAX_CALLS_PER_TURN = 10;
const MAX_RESULT_BYTES = 24_000;
const DROPPED = "[dropped to make room; ask again if you need it]";

async function answerCall(tools: Material[], call: ToolCall, roomBytes: number): Promise<string> {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) return `Refused: this agent has no tool named ${call.name}.`;
  const shape = checkShape(tool.input, call.input);
  if ("faults" in shape) return `Refused:\n${listFaults(shape.faults)}`;
  const text = await tool.fetch(shape.value, roomBytes);
  const clipped = clipToBytes(text, roomBytes);
  return clipped === text ? text : `${clipped}\n[cut here: ask for a smaller part]`;
}

/** Fits a turn to the model: the chat's oldest exchanges go first, then the oldest tool results. */
function fit(model: Model, turn: Turn, earlier: Message[], recorder: Recorder): Turn {
  const whole = (): Turn => ({ ...turn, messages: [...earlier, ...turn.messages] });
  while (turnBytes(whole()) > model.promptBytes) {
    const result = turn.messages.find(({ role, content }) => role === "tool" && content !== DROPPED);
    if (earlier.length > 0) earlier.splice(0, 2);
    else if (result) result.content = DROPPED;
    else
      throw new ModelError(
        "too-long",
        "The agent file and the prompt do not fit the model; shorten them or raise the prompt size in Settings.",
      );
    recorder.note("The model's prompt was full, so the oldest parts of the chat were left out.");
  }
  return whole();
}

export async function runChatLoop(
  { model, prompt, history }: Pick<RunScope, "model" | "prompt" | "history">,
  { system, tools }: ChatTask,
  recorder: Recorder,
): Promise<string> {
  const earlier = history.flatMap((exchange): Message[] => [
    { role: "user", content: exchange.prompt },
    { role: "assistant", content: exchange.answer },
  ]);
  const turn: Turn = {
    system,
    messages: [{ role: "user", content: prompt }],
    tools:
      tools.length > 0
        ? tools.map(({ name, description, input }) => ({ name, description, input }))
        : undefined,
    onText: (piece) => recorder.write(piece),
  };
  // The model throws when the run's turns are used up.
  for (;;) {
    const { text, calls, message } = await model.turn(fit(model, turn, earlier, recorder));
    if (calls.length === 0 && text === "")
      throw new ModelError("bad-reply", `${model.name} gave an empty answer; try again.`);
    if (calls.length === 0) return text;

    recorder.endAside(text);
    turn.messages.push(message);
    const roomBytes = Math.min(
      MAX_RESULT_BYTES,
      Math.floor(model.promptBytes / 2 / Math.min(calls.length, MAX_CALLS_PER_TURN)),
    );
    for (const [i, call] of calls.entries()) {
      const content =
        i < MAX_CALLS_PER_TURN
          ? await answerCall(tools, call, roomBytes)
          : `Refused: at most ${MAX_CALLS_PER_TURN} calls a turn.`;
      recorder.toolCall(call.name, call.input, content);
      turn.messages.push({ role: "tool", callId: call.id, content });
    }
  }
}
