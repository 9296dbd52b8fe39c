import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { z } from "zod";
import type { Context } from "@/lib/auth/verb";
import { isDebriefError, messageOf } from "@/lib/core/errors";
import { truncate } from "@/lib/core/format";
import type { AgentScope } from "@/lib/sharing/get-agent-scope";
import { warn } from "../output";

const MAX_ERROR_CHARS = 1_000;

export interface Caller {
  context: Context;
  /** Asked anew for each call, as an import may have added the project since the server started. */
  scopeOf(project?: string): Promise<AgentScope>;
  /** The calls that are under way. */
  answers: Set<Promise<unknown>>;
}

interface Definition<Input extends z.ZodObject, Output extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  output: Output;
  run(caller: Caller, input: z.output<Input>): Promise<z.output<Output>>;
}

function failure(error: unknown): CallToolResult {
  if (!isDebriefError(error)) warn(messageOf(error));
  const text = isDebriefError(error)
    ? error.message
    : "Debrief failed unexpectedly; its log has the details.";
  return { isError: true, content: [{ type: "text", text: truncate(text, MAX_ERROR_CHARS) }] };
}

/** Defines a read-only tool, as a function that adds it to a server. */
export function tool<Input extends z.ZodObject, Output extends z.ZodObject>({
  name,
  input,
  output,
  run,
  ...texts
}: Definition<Input, Output>): (server: McpServer, caller: Caller) => void {
  const annotations = { readOnlyHint: true, openWorldHint: false };
  return (server, caller) =>
    server.registerTool<z.ZodObject, z.ZodObject>(
      name,
      { ...texts, inputSchema: input, outputSchema: output, annotations },
      async (given): Promise<CallToolResult> => {
        const running = run(caller, input.parse(given));
        caller.answers.add(running);
        try {
          const answer = await running;
          return { structuredContent: answer, content: [{ type: "text", text: JSON.stringify(answer) }] };
        } catch (error) {
          return failure(error);
        } finally {
          caller.answers.delete(running);
        }
      },
    );
}
