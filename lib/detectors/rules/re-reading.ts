import { addRule, type Detector, type Observation } from "@/lib/detectors/detector";
import { cite, wastedCalls } from "@/lib/detectors/session/evidence";
import { fileReadOf } from "@/lib/detectors/session/reads";
import type { Call, ThreadView } from "@/lib/detectors/session/view";
import { commonest } from "@/lib/detectors/text/details";
import { isAbsolute } from "@/lib/detectors/text/paths";
import { code } from "@/lib/detectors/text/phrases";

const MIN_READS = 3;

function detect({ calls, steps }: ThreadView): Observation[] {
  const compactions = steps.filter(({ event }) => event.kind === "compaction").map(({ index }) => index);
  const runs: { path: string; calls: Call[] }[] = [];
  const open = new Map<string, Call[]>();

  for (const call of calls) {
    if (call.changes) open.clear();
    while (call.index > (compactions[0] ?? Infinity)) {
      compactions.shift();
      open.clear();
    }
    const read = fileReadOf(call);
    if (!read || isAbsolute(read.path) || /\.(?:log|out|output)$/.test(read.path)) continue;
    // Another length means that something else changed the file.
    const key = `${read.part} ${call.event.outputChars}`;
    const run = open.get(key) ?? [];
    if (run.push(call) === MIN_READS) runs.push({ path: read.path, calls: run });
    open.set(key, run);
  }
  return runs.map(({ path, calls: run }) => ({
    key: path,
    evidence: run.slice(0, MIN_READS).flatMap((call) => cite(call)),
    count: run.length,
    charges: wastedCalls(run.slice(1)),
    detail: { path },
  }));
}

export const reReading: Detector = {
  id: "re-reading",
  label: "Re-reading",
  description: "The same part of a file is read three or more times with no edit or compaction between.",
  category: "context",
  version: 2,
  exposure: "read",
  certainty: 0.55,
  ease: 0.5,
  detect: ({ threads }) => threads.flatMap(detect),
  advise(pattern) {
    const path = commonest(pattern.details, "path");
    return {
      title: `Stop repeated reads of ${code(path, 50)}`,
      seen: `the same part of ${code(path)} was read again and again while it was unchanged`,
      impact: "Every copy stays in the context and is paid for on each later request.",
      ...addRule(
        pattern,
        `Read ${code(path)} once per task, and search it for a detail rather than reading it again.`,
      ),
      detail: { path },
    };
  },
};
