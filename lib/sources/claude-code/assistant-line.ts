import { notice } from "../common/events";
import { digest, isUniqueId, usableId } from "../common/keys";
import { textOf } from "../common/lenient";
import { remember } from "../common/line-format";
import { toolCall } from "../common/tool-call";
import type { AssistantRecord, LoggedUsage } from "./records";
import type { Line } from "./state";
import { advisorRequests, requestOf } from "./usage";

export function readAssistant(record: AssistantRecord, line: Line): void {
  const { sink, thread, identity } = line;
  const { id, model, usage, content = [] } = record.message;
  if (model === "<synthetic>") {
    if (record.isApiErrorMessage) sink.event(thread, notice(identity, "api-error", textOf(content)));
    return;
  }
  const requestKey = usableId(id) ?? usableId(record.requestId) ?? identity.key;
  if (usage) countResponse(requestKey, usage, record, line);

  if (typeof content === "string") return say("reply", content, requestKey, line);
  for (const block of content) {
    if (block.type === "text") say("reply", block.text, requestKey, line);
    else if (block.type === "thinking") say("thinking", block.thinking, requestKey, line);
    else if (block.type === "tool_use") {
      const key = callKey(block.id, requestKey, line);
      sink.event(thread, toolCall({ ...identity, key, requestKey }, block.name ?? "", block.input));
    }
  }
}

function callKey(id: string | undefined, requestKey: string, { state, identity }: Line): string {
  if (!id || !usableId(id)) return identity.key;
  if (isUniqueId(id)) return id;
  const key = digest(requestKey, id);
  remember(state.renamedCalls, { id, key }, 32);
  return key;
}

function say(kind: "reply" | "thinking", text: string | undefined, requestKey: string, line: Line): void {
  if (!text?.trim() || text === "(no content)") return;
  line.sink.event(line.thread, {
    kind,
    ...line.identity,
    key: digest(requestKey, kind, text),
    requestKey,
    text,
  });
}

/** Each line of a response repeats its usage, and the output count may grow from line to line. */
function countResponse(key: string, usage: LoggedUsage, { message }: AssistantRecord, line: Line): void {
  const { sink, state, thread, identity } = line;
  const earlier = state.request?.key === key ? state.request : undefined;
  let request = requestOf(key, earlier?.at ?? identity.at, message.model ?? "", usage);
  if (identity.statedOrigin) request.statedOrigin = identity.statedOrigin;
  if (earlier && earlier.usage.output > request.usage.output) request = { ...earlier };
  if (earlier?.webSearches) request.webSearches ??= earlier.webSearches;
  if (message.stop_reason || (earlier && !earlier.outputIsFloor)) request.outputIsFloor &&= undefined;
  else request.outputIsFloor = true;
  state.request = request;
  sink.request(thread, request);
  for (const advice of advisorRequests(request, usage)) sink.request(thread, advice);
}
