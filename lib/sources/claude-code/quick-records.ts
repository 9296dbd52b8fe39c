import { z } from "zod";
import { count, type Fields, isFields } from "../common/lenient";
import {
  type AssistantRecord,
  assistantSchema,
  type Envelope,
  envelopeSchema,
  type LoggedUsage,
  type ResponseBlock,
  type Tokens,
  type UserBlock,
  type UserRecord,
  userSchema,
} from "./records";

// Nearly every line passes through these schemas, and the code that zod compiles for a lenient field is slow.
// Each parser here gives what its schema gives, as a test checks, and leaves a bad record to the schema.

const MAX_COUNT = 2 ** 31 - 1;

const textIn = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const flagIn = (value: unknown): boolean | undefined => (typeof value === "boolean" ? value : undefined);
const itemsIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);

function countIn(value: unknown): number {
  if (value === undefined) return 0;
  const isUsual = typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MAX_COUNT;
  return isUsual ? value : count.parse(value);
}

function tokensIn(tokens: Fields): Tokens {
  const split = tokens.cache_creation;
  return {
    input_tokens: countIn(tokens.input_tokens),
    output_tokens: countIn(tokens.output_tokens),
    cache_read_input_tokens: countIn(tokens.cache_read_input_tokens),
    cache_creation_input_tokens: countIn(tokens.cache_creation_input_tokens),
    cache_creation: isFields(split)
      ? {
          ephemeral_5m_input_tokens: countIn(split.ephemeral_5m_input_tokens),
          ephemeral_1h_input_tokens: countIn(split.ephemeral_1h_input_tokens),
        }
      : undefined,
  };
}

function iterationIn(step: Fields): LoggedUsage["iterations"][number] {
  return Object.assign(tokensIn(step), { type: textIn(step.type), model: textIn(step.model) });
}

function usageIn(usage: Fields): LoggedUsage {
  const tools = usage.server_tool_use;
  return Object.assign(tokensIn(usage), {
    speed: textIn(usage.speed),
    service_tier: textIn(usage.service_tier),
    inference_geo: textIn(usage.inference_geo),
    server_tool_use: isFields(tools)
      ? { web_search_requests: countIn(tools.web_search_requests) }
      : undefined,
    iterations: itemsIn(usage.iterations).map(iterationIn),
  });
}

function quick<Schema extends z.ZodType>(
  schema: Schema,
  parse: (record: Fields) => z.output<Schema> | typeof z.INVALID,
): Schema {
  return z.withParser(schema, (record) => (isFields(record) ? parse(record) : z.INVALID));
}

export const quickEnvelope = quick(envelopeSchema, (record): Envelope => {
  const fork = record.forkedFrom;
  return {
    uuid: textIn(record.uuid),
    parentUuid: textIn(record.parentUuid),
    sessionId: textIn(record.sessionId),
    timestamp: textIn(record.timestamp),
    cwd: textIn(record.cwd),
    gitBranch: textIn(record.gitBranch),
    version: textIn(record.version),
    entrypoint: textIn(record.entrypoint),
    sessionKind: textIn(record.sessionKind),
    isSidechain: flagIn(record.isSidechain),
    agentId: textIn(record.agentId),
    requestSessionId: textIn(record.requestSessionId),
    forkedFrom: isFields(fork)
      ? { sessionId: textIn(fork.sessionId), messageUuid: textIn(fork.messageUuid) }
      : undefined,
  };
});

const responseBlockIn = (block: Fields): ResponseBlock => ({
  type: textIn(block.type),
  text: textIn(block.text),
  thinking: textIn(block.thinking),
  id: textIn(block.id),
  name: textIn(block.name),
  input: block.input,
});

export const quickAssistant = quick(assistantSchema, (record): AssistantRecord | typeof z.INVALID => {
  const { message } = record;
  if (!isFields(message) || !Array.isArray(message.content)) return z.INVALID;
  return {
    requestId: textIn(record.requestId),
    isApiErrorMessage: flagIn(record.isApiErrorMessage),
    message: {
      id: textIn(message.id),
      model: textIn(message.model),
      stop_reason: textIn(message.stop_reason),
      usage: isFields(message.usage) ? usageIn(message.usage) : undefined,
      content: itemsIn(message.content).map(responseBlockIn),
    },
  };
});

const userBlockIn = (block: Fields): UserBlock => ({
  type: textIn(block.type),
  text: textIn(block.text),
  tool_use_id: textIn(block.tool_use_id),
  content: block.content,
  is_error: flagIn(block.is_error),
});

export const quickUser = quick(userSchema, (record): UserRecord | typeof z.INVALID => {
  const { message, origin, toolUseResult: result } = record;
  const content = isFields(message) ? message.content : undefined;
  if (typeof content !== "string" && !Array.isArray(content)) return z.INVALID;
  return {
    message: { content: textIn(content) ?? itemsIn(content).map(userBlockIn) },
    isMeta: flagIn(record.isMeta),
    isCompactSummary: flagIn(record.isCompactSummary),
    planContent: textIn(record.planContent),
    promptSource: textIn(record.promptSource),
    origin: isFields(origin) ? { kind: textIn(origin.kind) } : undefined,
    sourceToolAssistantUUID: textIn(record.sourceToolAssistantUUID),
    toolDenialKind: textIn(record.toolDenialKind),
    toolCallEnded: textIn(record.toolCallEnded),
    toolUseResult: isFields(result)
      ? { agentId: textIn(result.agentId), searchCount: countIn(result.searchCount) }
      : undefined,
  };
});
