// Where a failure arose tells which file can prevent it: a skill's own text, or the brief of a subagent.
import { wentThrough } from "@/lib/logs/transcript/results";
import { groupBy } from "@/lib/platform/utils/collections";
import type { Observation, Pattern, Wording } from "../detector";
import type { FindingDetail } from "../finding";
import type { Call, SessionView, ThreadView } from "../session/view";
import { commonest, facts, tally } from "../text/details";
import { code } from "../text/phrases";

/** After so many events, the work has left a skill's steps behind. */
const LOOK_BACK = 200;
/** A skill's file anywhere else is source that is being worked on. */
const SKILL_FILE = /(?:^|\/)\.\w+\/(?:.*\/)?skills\/(?:.*\/)?([\w.-]+)\/SKILL\.md$/;
const UNNAMED = "subagent";
/** The built-in ones for searching and planning start without the instructions. */
const IN_BRIEFS = "Say so in the brief of any subagent that may meet this, since some do not load this file.";
/** These give the agent no steps. */
const OF_THE_CLIENT = /^(?:clear|compact|model|resume|login|effort|plan)$/;

/** Codex starts a skill by reading its file. */
function skillFileOf({ reads, event }: Call): { name: string; path: string } | undefined {
  const path = wentThrough(event) ? reads.findLast((one) => SKILL_FILE.test(one)) : undefined;
  return path ? { name: SKILL_FILE.exec(path)?.[1] ?? "", path } : undefined;
}

/** The file of a person's own skill for this program, if the agent had read it. A plugin's is not theirs to edit. */
export function ownSkillFor(calls: Call[], position: number, program: string): string | undefined {
  return calls
    .slice(0, position)
    .flatMap((call) => skillFileOf(call) ?? [])
    .findLast(({ name, path }) => name === program && /^~\/\.\w+\/skills\//.test(path))?.path;
}

function skillOf(call: Call): string | undefined {
  const { event } = call;
  return event.action === "skill" && wentThrough(event) ? event.subject : skillFileOf(call)?.name;
}

function launchOf({ main }: SessionView, { thread }: ThreadView): Call | undefined {
  return main.calls.find(
    ({ event }) => event.childThread === thread.sourceId || event.key === thread.parentCallKey,
  );
}

/** Older logs name a subagent's type only in the call that started it. */
function typeOf(session: SessionView, view: ThreadView): string {
  const named = launchOf(session, view)?.event.subject ?? "";
  return view.thread.agentType ?? (/^[\w:.-]{1,60}$/.test(named) ? named : UNNAMED);
}

/** The skill or slash command that was last started in the turn. A subagent works for its parent's. */
export function runningAt(session: SessionView, view: ThreadView, index: number): string | undefined {
  const prompt = view.steps
    .slice(Math.max(0, index - LOOK_BACK), index)
    .findLast(({ event }) => event.kind === "prompt");
  const start = prompt?.index ?? index - LOOK_BACK;
  const started = view.calls.findLast((call) => call.index >= start && call.index < index && skillOf(call));
  if (started) return skillOf(started);
  const command = prompt?.event.kind === "prompt" ? prompt.event.command : undefined;
  if (view === session.main) return command && !OF_THE_CLIENT.test(command) ? command : undefined;
  const launch = launchOf(session, view);
  return launch && runningAt(session, session.main, launch.index);
}

function originOf(session: SessionView, { evidence: [first] }: Observation): FindingDetail {
  const view = first && session.threads.findLast(({ thread }) => thread.firstNumber <= first.event);
  if (!view) return {};
  return facts({
    during: runningAt(session, view, first.event - view.thread.firstNumber),
    inSubagent: view === session.main ? undefined : typeOf(session, view),
  });
}

/** What two thirds share. Any subagent counts as one place. */
function usualOrigin(origins: FindingDetail[]): FindingDetail {
  const isUsual = (count: number): boolean => count * 3 >= origins.length * 2;
  const [during, count = 0] = tally(origins, "during")[0] ?? [];
  const inSubagents = origins.filter(({ inSubagent }) => inSubagent).length;
  return facts({
    during: isUsual(count) ? during : undefined,
    inSubagent: isUsual(inSubagents) ? commonest(origins, "inSubagent") : undefined,
  });
}

/** All occurrences of one thing get the same origin, since only one of them gives a finding its detail. */
export function withOrigins(session: SessionView, observations: Observation[]): Observation[] {
  const origins = new Map(
    [...groupBy(observations, ({ key }) => key)].map(([key, same]) => [
      key,
      usualOrigin(same.map((seen) => originOf(session, seen))),
    ]),
  );
  return observations.map((seen) => ({ ...seen, detail: { ...seen.detail, ...origins.get(seen.key) } }));
}

export function tellOrigin(wording: Wording, { details }: Pattern): Wording {
  // A missing program or a shell's quirk has nothing to do with the task that met it.
  if (details.every(({ kind }) => kind === "missing-program" || kind === "shell")) return wording;
  const origin = usualOrigin(details);
  const { during, inSubagent } = origin;
  const type = inSubagent && inSubagent !== UNNAMED ? ` such as ${code(String(inSubagent))}` : "";
  const places = [
    ...(inSubagent ? [`in subagents${type}`] : []),
    ...(during ? [`while the skill or command ${code(String(during))} was running`] : []),
  ];
  if (places.length === 0) return wording;
  const { rule, action } = wording;
  const briefed = rule && inSubagent ? `${rule} ${IN_BRIEFS}` : rule;
  return {
    ...wording,
    ...(rule && briefed && { rule: briefed, action: action.replace(rule, () => briefed) }),
    impact: `${wording.impact} It ${details.length > 1 ? "mostly " : ""}happened ${places.join(", ")}.`,
    detail: { ...wording.detail, ...origin },
  };
}
