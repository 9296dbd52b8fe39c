// A tool server that gives no answer was not called wrongly, so no line of instruction helps.
import type { Pattern, Wording } from "../detector";
import { ANSWERED } from "../session/exposures";
import { commonest, commonValues } from "../text/details";
import { code, listed } from "../text/phrases";

const NO_ANSWER =
  /with no output|timed out|connection (?:closed|refused|reset)|transport closed|not connected|session (?:not found|expired)|internal (?:server )?error|bad gateway|service unavailable|fetch failed/i;
/** Servers that come with an account at claude.ai or ChatGPT. */
const CONNECTOR = /^(?:claude_ai_|codex_apps)/;

/** The server of a tool whose error says that it did not answer. A browser's or a query's time limit is the task's. */
export function brokenServerOf(tool: string, error: string): string | undefined {
  const isOfTask = /locator|selector|navigat|waiting for|query|statement/i.test(error);
  return NO_ANSWER.test(error) && !isOfTask ? /^mcp__(.+?)__/.exec(tool)?.[1] : undefined;
}

export function wordBrokenServer({ details }: Pattern): Wording | null {
  const cause = commonest(details, "cause");
  const server = brokenServerOf(commonest(details, "command"), cause);
  if (!server) return null;
  const names = commonValues(details, "commands");
  const tools = listed(names.map((tool) => code(tool.replace(`mcp__${server}__`, ""))));
  const isConnector = CONNECTOR.test(server);
  return {
    title: `Repair the ${isConnector ? "connector" : "tool server"} ${code(server, 50)}, or turn off its failing tools`,
    seen: `${tools} of the server ${code(server)} failed with ${code(cause, 120)}`,
    impact: `That error is about the server and not the call.${isConnector ? " It is a connector of one person's account, and no part of the repository." : ""}`,
    action: `Look in the log of ${code(server)} for why ${tools} failed. If that cannot be mended, turn off the failing tools in ${isConnector ? "your account's connector" : "the client's"} settings, with any instruction that sends the agent to them.`,
    fixOwner: isConnector ? "person" : undefined,
    manual: true,
    certainty: 0.75,
    weighs: details.length >= 3 ? "heavy" : undefined,
    // One server may front several others, so only a tool that failed can show that it is mended.
    detail: { kind: "broken-server", name: server, cause, endedBy: names.map((tool) => ANSWERED + tool) },
  };
}
