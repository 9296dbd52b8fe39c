import { addRule, type Detector, type Observation } from "@/lib/detectors/detector";
import { cite, wastedCalls } from "@/lib/detectors/session/evidence";
import { fileReadOf } from "@/lib/detectors/session/reads";
import type { ThreadView } from "@/lib/detectors/session/view";
import { commonValues } from "@/lib/detectors/text/details";
import { shortNames } from "@/lib/detectors/text/paths";
import { code, listed } from "@/lib/detectors/text/phrases";

const CALLS_AFTER = 15;
const MIN_FILES = 2;

function detect({ steps, calls }: ThreadView): Observation[] {
  const amongCalls = steps.slice(calls[0]?.index ?? 0, calls.at(-1)?.index ?? 0);
  const compactions = amongCalls.filter(
    ({ event }) => event.kind === "compaction" && event.trigger !== "manual",
  );
  if (compactions.length === 0) return [];
  const prompts = amongCalls.filter(({ event }) => event.kind === "prompt");
  const firstRead = new Map(calls.toReversed().map((call) => [fileReadOf(call)?.path, call.index]));
  return compactions.flatMap((step): Observation[] => {
    const { index } = step;
    const end = prompts.find((later) => later.index > index)?.index ?? Infinity;
    const after = calls.filter((call) => call.index > index && call.index < end).slice(0, CALLS_AFTER);
    const again = after.flatMap((call) => {
      const path = fileReadOf(call)?.path;
      return path && (firstRead.get(path) ?? index) < index ? [{ call, path }] : [];
    });
    const files = [...new Set(again.map(({ path }) => path))];
    if (files.length < MIN_FILES) return [];
    const rereads = again.map(({ call }) => call);
    const evidence = [...cite(step), ...rereads.slice(0, 2).flatMap((call) => cite(call))];
    return [
      { key: "re-read", evidence, charges: wastedCalls(rereads), detail: { files: files.slice(0, 5) } },
    ];
  });
}

export const compactionMidTask: Detector = {
  id: "compaction-mid-task",
  label: "Compaction mid-task",
  description: "An automatic compaction drops files that the agent then has to read again.",
  category: "workflow",
  version: 2,
  exposure: "read",
  needs: "compactions",
  certainty: 0.6,
  ease: 0.5,
  generic: true,
  detect: ({ threads }) => threads.flatMap(detect),
  advise(pattern) {
    const files = commonValues(pattern.details, "files");
    return {
      title: "Keep working notes that outlast a compaction",
      seen: `the context was compacted in the middle of a task, and the agent then read ${listed(shortNames(files).map((file) => code(file)))} again`,
      impact: "The summary dropped what the task still needed.",
      ...addRule(
        pattern,
        "On long tasks, keep the plan, the decisions and the relevant file ranges in a notes file, and read that first after a compaction.",
      ),
      detail: { files },
    };
  },
};
