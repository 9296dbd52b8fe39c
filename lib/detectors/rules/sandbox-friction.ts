import type { Detector, Observation } from "@/lib/detectors/detector";
import { asLogged } from "@/lib/detectors/failures/script-failures";
import { lineAt } from "@/lib/detectors/failures/output-ends";
import { failingCommand } from "@/lib/detectors/failures/recovery";
import { refusedFolder } from "@/lib/detectors/failures/refused-folder";
import { NETWORK, PORT, SIGNED_OUT, wordFriction } from "@/lib/detectors/failures/sandbox-wording";
import { cite, wastedCalls, wastedTurn } from "@/lib/detectors/session/evidence";
import type { Call, SessionView } from "@/lib/detectors/session/view";
import { allowRuleFor } from "@/lib/detectors/shell/allow-rule";
import { ASSIGNMENT } from "@/lib/detectors/shell/classify";
import { facts } from "@/lib/detectors/text/details";
import { readable } from "@/lib/detectors/text/mask";
import { withoutRoot } from "@/lib/detectors/text/paths";
import { shorten } from "@/lib/detectors/text/phrases";
import { groupBy } from "@/lib/platform/utils/collections";

const MIN_PREFIXED = 4;
const MIN_APPROVED_SHARE = 0.9;
const WORKAROUND = /CACHE|TMP|HOME|PATH|_DIR|PROXY|^(?:source|\.|nvm|eval) /;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|CREDENTIAL/i;

function refusedThing(line: string): string {
  if (/\b(?:listen|bind)\b/i.test(line)) return PORT;
  if (/resol|ENOTFOUND|EAI_AGAIN|network|dial tcp|connect|not logged in/i.test(line)) return NETWORK;
  if (/\.git[\\/]/.test(line)) return ".git";
  return (
    /~\/(?:Library\/)?(?:(?:\.cache|Caches|\.local|\.config)\/)?[\w.-]+|(?<![\w.])\/[\w.-]+\/[\w.-]+/.exec(
      line,
    )?.[0] ?? ""
  );
}

/** Of a line's commands, the one that a refusal names, as `~/.npm/` names npm. */
function headOf(call: Call): string {
  const words = call.problem?.kind === "sandbox" ? call.problem.line.split(/\W+/) : [];
  const named = call.main.find(({ program, kind }) => kind === "check" && words.includes(program));
  return (named ?? failingCommand(call))?.head ?? call.event.name;
}

/** Only a part of a tool may need its login, so that part is named also where the tool is not a known one. */
function withSubcommand(call: Call, head: string): string {
  const [word = ""] = call.main.find((command) => command.head === head)?.args ?? [];
  return !head.includes(" ") && /^[a-z][a-z-]+$/.test(word) ? `${head} ${word}` : head;
}

function allowRuleOf(call: Call): string[] | undefined {
  const command = failingCommand(call);
  const rule = command && allowRuleFor(command);
  return rule ? [rule] : undefined;
}

function refusal(call: Call, approved: Call[], root: string | null): Observation[] {
  if (call.problem?.kind !== "sandbox") return [];
  const cause = shorten(readable(call.problem.line, root), 160);
  const command = headOf(call);
  // Some tools name the path on the line above the error.
  const { output } = call.event;
  const above = lineAt(output, Math.max(0, output.indexOf(call.problem.line) - 1)).line;
  const line = readable(call.problem.line, root);
  const naming = refusedThing(line) || !/permitted|read-only/i.test(line) ? line : readable(above, root);
  const thing = refusedThing(naming);
  const folder = /^[~/]/.test(thing) ? refusedFolder(naming, thing) : undefined;
  const detail = facts({
    kind: "refusal",
    thing,
    cause,
    commands: [SIGNED_OUT.test(cause) ? withSubcommand(call, command) : command],
    allow: allowRuleOf(call),
    folder,
    approvedAfterwards: approved.length > 0 || undefined,
    // Codex then offers to keep the approval.
    mayBeKept: approved.some(({ event }) => event.input.includes('"prefix_rule"')) || undefined,
  });
  return [
    {
      key: `refusal:${thing || command}`,
      evidence: cite(call, call.problem.line),
      charges: wastedCalls([call]),
      severity: "medium",
      detail,
    },
  ];
}

function approvals(head: string, asked: Call[]): Observation[] {
  const given = asked.filter(({ event }) => !event.denial);
  if (given.length < asked.length * MIN_APPROVED_SHARE) return [];
  return given
    .filter((call) => allowRuleOf(call))
    .map((call) => ({
      key: `approval:${head}`,
      evidence: cite(call),
      charges: wastedTurn(call),
      candidate: asked.length < 3,
      detail: facts({ kind: "approval", commands: [head], allow: allowRuleOf(call) }),
    }));
}

function refusalsAndApprovals({ calls, root, subagents }: SessionView): Observation[] {
  // Where Codex's automatic reviewer answers, nobody waits.
  const asksPerson = !subagents.some(({ thread }) => thread.agentType === "guardian");
  const refused = groupBy(calls, (call) => (call.problem?.kind === "sandbox" ? headOf(call) : undefined));
  const asked = groupBy(calls, (call) =>
    call.event.escalated && call.event.status !== "pending" ? failingCommand(call)?.head : undefined,
  );
  const refusals = [...refused].flatMap(([head, failed]) => {
    // An approval that follows a refusal is part of that finding.
    const approved = asked.get(head)?.filter(({ event }) => !event.denial) ?? [];
    const observations = failed.flatMap((call) => refusal(call, approved, root));
    const [first] = observations;
    if (first && asksPerson) first.charges = first.charges?.concat(approved.flatMap(wastedTurn));
    return observations;
  });
  return refusals.concat(
    [...asked].flatMap(([head, same]) => (refused.has(head) || !asksPerson ? [] : approvals(head, same))),
  );
}

function refusalsInScripts({ calls, root }: SessionView): Observation[] {
  return calls.flatMap((call) =>
    call.inScript ? refusal(call.inScript, [], root).flatMap((seen) => asLogged(seen, call)) : [],
  );
}

function prefixOf({ commands: [first, second] }: Call): string | undefined {
  if (!first) return undefined;
  const assignment = first.typed
    .slice(0, 2)
    .find(
      (word) =>
        ASSIGNMENT.test(word) && (word === first.typed[0] || /^(?:env|export)$/.test(first.words[0] ?? "")),
    );
  const prefix =
    assignment ?? (second && /^(?:source|\.|nvm|eval)$/.test(first.program) ? first.text : undefined);
  const name = prefix?.split("=")[0] ?? "";
  return WORKAROUND.test(name) && !SECRET_NAME.test(name) ? prefix : undefined;
}

function prefixes({ calls, root }: SessionView): Observation[] {
  const users = groupBy(calls, (call) => prefixOf(call)?.split("=")[0]);
  return [...users].flatMap(([name, using]): Observation[] => {
    const [first] = using;
    if (!first || using.length < MIN_PREFIXED) return [];
    const typed = prefixOf(first) ?? "";
    // A path that was absolute stays so: Go, for one, refuses a relative cache.
    const portable = root && ASSIGNMENT.test(typed) ? typed.replaceAll(`${root}/`, "$PWD/") : typed;
    const prefix = shorten(withoutRoot(portable, root), 120);
    const key = `prefix:${withoutRoot(name, root)}`;
    return using.map((call) => ({ key, evidence: cite(call), detail: { kind: "prefix", prefix } }));
  });
}

/** Commands that ask to leave the sandbox for one reason, and the refusals and workarounds of that reason. */
const SHARED_CAUSES = [
  /^refusal:(?:network access|gh )|^approval:(?:gh |git (?:fetch|pull|clone|ls-remote)|go (?:list|get|mod)|(?!git )\S+ (?:install|add|sync|view)$)/,
  /^refusal:\.git$|^approval:git (?!fetch|pull|clone|ls-remote)/,
  /^refusal:.*cache|^prefix:\w*CACHE/i,
];

function cluster(keys: string[]): string[][] {
  return SHARED_CAUSES.map((cause) => keys.filter((key) => cause.test(key))).filter(
    (same) => same.length > 0,
  );
}

function detect(session: SessionView): Observation[] {
  const all = [...refusalsAndApprovals(session), ...refusalsInScripts(session), ...prefixes(session)];
  const kindsBeside = ({ key }: Observation): unknown[] => {
    const cause = SHARED_CAUSES.find((one) => one.test(key));
    return cause ? all.filter((other) => cause.test(other.key)).map(({ detail }) => detail.kind) : [];
  };
  const kinds = new Map(
    [...groupBy(all, ({ key }) => key)].map(([key, [first]]) => [key, first && kindsBeside(first)]),
  );
  return all.flatMap((seen) => {
    const beside = kinds.get(seen.key) ?? [];
    // The workaround for a refusal is no further occurrence of it.
    if (seen.detail.kind === "prefix") return beside.includes("refusal") ? [] : seen;
    const askedToo = seen.detail.kind === "refusal" && beside.includes("approval");
    return askedToo ? { ...seen, detail: { ...seen.detail, askedToo } } : seen;
  });
}

export const sandboxFriction: Detector = {
  id: "sandbox-friction",
  label: "Sandbox friction",
  description:
    "The sandbox refuses the same thing, the same approval is always given, or one workaround precedes every command.",
  category: "workflow",
  version: 10,
  exposure: "ran:shell",
  needs: "sandbox",
  certainty: 0.8,
  ease: 0.9,
  detect,
  // A call that asks to leave the sandbox shows that its thread has one.
  landmarks: ({ threads }) =>
    threads.flatMap(({ calls }) => calls.find(({ event }) => event.escalated) ?? []),
  cluster,
  advise: wordFriction,
};
