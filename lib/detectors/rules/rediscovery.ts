import { addRule, type Detector, type Observation } from "@/lib/detectors/detector";
import { cite, wastedCalls } from "@/lib/detectors/session/evidence";
import { fileReadOf } from "@/lib/detectors/session/reads";
import { type Call, type SessionView, carriedOut } from "@/lib/detectors/session/view";
import { type Command, operands } from "@/lib/detectors/shell/classify";
import { commonest, facts, tally } from "@/lib/detectors/text/details";
import { isAbsolute, withoutRoot } from "@/lib/detectors/text/paths";
import { code, shorten } from "@/lib/detectors/text/phrases";

/** Later searches belong to the task, not to finding one's way. */
const OPENING_CALLS = 15;
const PROBING_CALLS = 6;
const MAX_TERMS = 3;
const RUN_FILES =
  /package\.json|Makefile|justfile|Taskfile|pyproject\.toml|tox\.ini|compose\.ya?ml|Procfile|CONTRIBUTING|README|\.github\/workflows|(?:jest|vitest|vite|playwright)\.config/i;
const STARTS =
  /\b(?:dev|start|serve|runserver|compose up|bootRun)$|^(?:uvicorn|flask|cargo run|go run|dotnet run)/;

function searchTermOf({ event, main }: Call): string | undefined {
  if (event.action === "search") return event.subject;
  const search = main.find(({ program }) => /^(?:rg|grep|find|fd)$/.test(program));
  if (!search || search.args.includes("--files")) return undefined;
  if (search.program !== "find") return operands(search.args)[0];
  return search.args.find((_, index) => /^-i?name$/.test(search.args[index - 1] ?? ""));
}

const testsOrStarts = ({ check, head }: Command): boolean => check === "test" || STARTS.test(head);
const runsProject = (call: Call): boolean => carriedOut(call) && call.main.some(testsOrStarts);

/** Reading the manifest is normal. Searching in several places and then running something is a hunt. */
function huntForCommand({ main: { calls }, root }: SessionView): Observation[] {
  const position = calls.findIndex(runsProject);
  const run = calls[position];
  const command = run?.main.find(testsOrStarts);
  if (!run || !command) return [];
  const edited = new Set(calls.flatMap(({ edits }) => edits));
  const probes = calls.slice(Math.max(0, position - PROBING_CALLS), position).filter((call) => {
    const looks = call.reads.length > 0 || call.event.action === "search" || searchTermOf(call) !== undefined;
    return (
      looks &&
      !call.reads.some((path) => edited.has(path)) &&
      RUN_FILES.test(`${call.event.subject} ${call.event.path ?? ""}`)
    );
  });
  if (probes.length < 2 || (probes.length === 2 && !probes.some(searchTermOf))) return [];
  const topic = command.check ? "test" : "start";
  const detail = { topic, command: shorten(withoutRoot(command.text, root), 120) };
  return [
    {
      key: `how-to:${topic}`,
      evidence: [...cite(probes[0]), ...cite(run)],
      charges: wastedCalls(probes),
      candidate: true,
      detail,
    },
  ];
}

function huntsForNames({ main }: SessionView): Observation[] {
  const asked = main.steps
    .flatMap(({ event }) => (event.kind === "prompt" ? event.text.slice(0, 20_000).toLowerCase() : []))
    .join(" ");
  const opening = main.calls.slice(0, OPENING_CALLS);
  return opening
    .flatMap((call, position): Observation[] => {
      const term = searchTermOf(call)?.replace(/^[*/]+|\*+$/g, "");
      if (
        !term ||
        !/^\w[\w. -]{5,60}$/.test(term) ||
        RUN_FILES.test(term) ||
        asked.includes(term.toLowerCase())
      )
        return [];
      const next = main.calls[position + 1];
      const path = next && fileReadOf(next)?.path;
      if (!path || isAbsolute(path)) return [];
      return [
        {
          key: `search:${term.toLowerCase()}`,
          evidence: cite(call),
          charges: wastedCalls([call]),
          candidate: true,
          detail: { term, path },
        },
      ];
    })
    .slice(0, MAX_TERMS);
}

export const rediscovery: Detector = {
  id: "rediscovery",
  label: "Rediscovery",
  description: "Many sessions search for the same thing, such as how to start or test the project.",
  category: "context",
  version: 2,
  exposure: "called",
  certainty: 0.45,
  ease: 0.9,
  minSessions: 3,
  detect: (session) => [...huntForCommand(session), ...huntsForNames(session)],
  landmarks({ main: { calls } }) {
    const firstRun = calls.findIndex(runsProject);
    const hunt = calls.slice(Math.max(0, firstRun - PROBING_CALLS), firstRun + 1);
    return [...calls.slice(0, OPENING_CALLS + 1), ...hunt];
  },
  advise(pattern) {
    const { details } = pattern;
    const [topic = "", command = "", term = ""] = ["topic", "command", "term"].map((field) =>
      commonest(details, field),
    );
    const impact = "Each of those searches costs a request.";
    if (topic)
      return {
        title: `Write down how to ${topic} the project`,
        seen: `the agent searched several files for how to ${topic} the project before it ran ${code(command)}`,
        impact,
        ...addRule(pattern, `To ${topic} the project, run ${code(command)}.`),
        detail: { topic, command },
      };
    const [path, times] = tally(details, "path")[0] ?? ["", 0];
    if (times * 2 <= details.length) return null;
    return {
      title: `Say where ${code(term, 40)} is`,
      seen: `the agent began by searching for ${code(term)}, and mostly went on to ${code(path)}`,
      impact,
      ...addRule(pattern, `${code(term)} is in ${code(path)}.`),
      detail: facts({ term, path }),
    };
  },
};
