import { addOwnRule, addRule, type Detector, type Observation } from "@/lib/detectors/detector";
import { cite, wastedCalls } from "@/lib/detectors/session/evidence";
import type { Call, ThreadView } from "@/lib/detectors/session/view";
import { commonest, median, tally } from "@/lib/detectors/text/details";
import { code } from "@/lib/detectors/text/phrases";
import { groupBy, sum } from "@/lib/platform/utils/collections";
import { plural } from "@/lib/platform/utils/format";

const MIN_RUN = 5;
/** Codex tells its models not to wait for longer in one call. */
const LONGEST_WAIT_MS = 60_000;
const BOOKKEEPING = /todo|task(?:create|update|list|get)|update_plan/i;

/** The tool that a call polls or keeps books with, if it does nothing else. */
function idleToolOf({ event, commands, main }: Call, previous: Call | undefined): string | undefined {
  if (event.action === "wait" || BOOKKEEPING.test(event.name)) return event.name;
  if (event.action !== "shell") return undefined;
  const looks = main.every(({ kind, program }) => kind === "read" || kind === "search" || program === "curl");
  const sleeps = commands.some(({ program }) => /sleep$/.test(program));
  return looks && (sleeps || previous?.event.subject === event.subject)
    ? (main[0]?.head ?? "sleep")
    : undefined;
}

/** The polls that it would still take to wait as long. */
function pollsNeeded(run: Call[]): number {
  const limits = run.map(({ event }) => /yield_time_ms\W+(\d+)/.exec(event.subject + event.input)?.[1] ?? 0);
  return Math.max(1, Math.ceil(sum(limits.map(Number)) / LONGEST_WAIT_MS));
}

function detect({ calls, steps }: ThreadView): Observation[] {
  const tools = new Map(calls.map((call, position) => [call, idleToolOf(call, calls[position - 1])]));
  const requestOf = ({ event, request }: Call): string => request?.key ?? event.key;
  const working = new Set(calls.filter((call) => !tools.get(call)).map(requestOf));

  const runs: Call[][] = [[]];
  calls.forEach((call, position) => {
    const prompted = steps
      .slice(calls[position - 1]?.index, call.index)
      .some(({ event }) => event.kind === "prompt");
    if ((prompted || working.has(requestOf(call))) && runs.at(-1)?.length) runs.push([]);
    if (!working.has(requestOf(call))) runs.at(-1)?.push(call);
  });

  return runs.flatMap((run): Observation[] => {
    const requests = new Set(run.map(requestOf)).size;
    const spare = run.slice(pollsNeeded(run));
    if (requests < MIN_RUN || spare.length === 0) return [];
    const tool = commonest(
      run.map((call) => ({ tool: tools.get(call) ?? "" })),
      "tool",
    );
    // Some polls have no arguments and no output to quote, so the event before the run stands in.
    const start = run[0]?.index ?? 0;
    const quotable = [...run, ...steps.slice(Math.max(0, start - 3), start).reverse()];
    const evidence = quotable.flatMap((step) => cite(step)).slice(0, 1);
    return [{ key: tool, evidence, charges: wastedCalls(spare), detail: { tool, requests } }];
  });
}

export const idleRequests: Detector = {
  id: "idle-requests",
  label: "Idle requests",
  description: "Runs of requests only poll or keep books.",
  category: "cost",
  version: 3,
  exposure: "called",
  certainty: 0.8,
  ease: 0.7,
  detect: ({ threads }) => threads.flatMap(detect),
  cluster: (keys) => [...groupBy(keys, (key) => (BOOKKEEPING.test(key) ? "books" : "polls")).values()],
  advise(pattern) {
    const tool = commonest(pattern.details, "tool");
    const requests = median(pattern.details, "requests");
    const books = BOOKKEEPING.test(tool);
    const wait = tool.startsWith("gh ")
      ? "`gh run watch` or `gh pr checks --watch`"
      : "one call with a long timeout";
    // Codex has no other way to wait than these tools, so the fix is their time limit.
    const isCodexWait = /^(?:write_stdin|wait)$/.test(tool);
    const waitRule = isCodexWait
      ? `When you wait for a build, a test run or CI with \`write_stdin\` or \`wait\`, set \`yield_time_ms\` to ${LONGEST_WAIT_MS}, not less. The call returns as soon as the command ends, and each poll costs a whole request.`
      : `Wait for slow work with ${wait}; do not poll it with ${code(tool)}.`;
    const rule = books ? `Send ${code(tool)} calls together, in the same step as other work.` : waitRule;
    return {
      title: books
        ? `Batch ${code(tool, 40)} calls with real work`
        : `Wait ${isCodexWait ? "longer" : "once"} rather than polling with ${code(tool, 40)}`,
      seen: `${pattern.details.length > 1 ? "typically " : ""}${plural(requests, "request")} in a row did nothing but ${books ? "keep books" : "poll"}${tally(pattern.details, "tool").length > 1 ? ", mostly" : ""} with ${code(tool)}`,
      impact: "Each of them pays for the whole context and moves nothing forward.",
      // How to work one client's tools is nothing that a project's shared instructions should say.
      ...(books || isCodexWait ? addOwnRule(pattern.source, rule) : addRule(pattern, rule)),
      detail: { tool, requests },
    };
  },
};
