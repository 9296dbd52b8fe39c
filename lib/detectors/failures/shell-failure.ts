// What is recorded of one failed command.
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import type { Observation } from "../detector";
import { cite, citeAround, wastedCalls } from "../session/evidence";
import { instructionGiving } from "../session/instructions";
import { type Call, type SessionView, type ThreadView } from "../session/view";
import { repeatable } from "../shell/classify";
import { facts } from "../text/details";
import { readable } from "../text/mask";
import { baseName, withoutRoot } from "../text/paths";
import { shorten } from "../text/phrases";
import { type Cause } from "./causes";
import { keyOf, lacksGenerator, viaManager, viaWrapper } from "./failure-keys";
import { schemaLookUp } from "./guessed-columns";
import { formOf } from "./guessed-usage";
import { leftFolder } from "./left-folder";
import { launchOf } from "./managed-tools";
import { failedBefore, isNormalWork } from "./normal-work";
import { ownSkillFor } from "./origin";
import { wrapperOf } from "./problem";
import { failingCommand, findRecovery, refusedOption, withoutFiles } from "./recovery";
import { nextStep, speakerOf } from "./same-error";
import { swapsOption } from "./same-task";
import { SHELL_QUIRKS } from "./shell-quirks";
import { tooOld } from "./too-old";
import { messageIn } from "./tool-failures";

const NAMED_FILE = /\w\/[\w.-]{1,80}\.[a-z]{1,6}\b/;
/** A script that a client or plugin has put in somebody's home folder. */
export const OWN_SCRIPT = /(?:~|\/(?:Users|home)\/[^/\s]+)\/\.(?:claude|codex|agents|gemini|config)\//;

export const SKILL_SCRIPT =
  /\/skills\/(?:\.\w+\/)?([\w-]+)\/(?:scripts\/)?[\w.-]+\.(?:py|sh|[cm]?[jt]s|rb)\b/;

/** A long line is cut from the front too, where that keeps the thing that it names in sight. */
export function gistOf({ line, name = "", kind }: Cause, root: string | null): string {
  const text = readable(messageIn(line) ?? line, root);
  const at = text.indexOf(name);
  const clause = at > 60 && kind !== "stray-tests" ? text.lastIndexOf(": ", at) : -1;
  return shorten(clause < 0 ? text : text.slice(clause + 2), 160);
}

/** A check names the files that are badly laid out, and the session has edited none of them. */
function isAboutOthersFiles({ calls }: SessionView, { event: { output } }: Call): boolean {
  // Many folders have an `index.ts`, and a check that ran in a subfolder prints less of the path.
  const isNamed = (path: string): boolean =>
    output.includes(path.split("/").slice(-2).join("/")) ||
    ` ${output}`.replaceAll("\n", " ").includes(` ${baseName(path)}`);
  const isOwn = ({ changes, edits }: Call): boolean =>
    // A script may have changed any file.
    changes && (edits.length === 0 || edits.some(isNamed));
  return NAMED_FILE.test(output) && !calls.some(isOwn);
}

export function shellFailure(
  session: SessionView,
  thread: ThreadView,
  position: number,
  cause: Cause,
): Observation[] {
  const { calls } = thread;
  const call = calls[position];
  const command = call && failingCommand(call, cause);
  if (!call || !command) return [];

  const outdated = tooOld(call, command, cause, session.root);
  if (outdated) return [outdated];
  // A session that works in a worktree or below /tmp is running its own tests.
  const place = `${call.event.cwd ?? thread.thread.cwd}/ ${call.event.subject}`;
  if (cause.kind === "stray-tests" && place.includes(`${cause.name}/`)) return [];

  if (cause.kind === "formatting" && isAboutOthersFiles(session, call)) return [];
  const inherited = failedBefore({ thread, position, command, cause });
  const incurable = inherited || cause.kind === "stray-tests" || cause.kind === "shell";
  const recovery = incurable ? undefined : findRecovery(calls, position, command, cause);
  const failure = { thread, position, command, cause, recovery };
  if (!inherited && isNormalWork(failure)) return [];
  const drifted = recovery?.afterCd ? undefined : leftFolder(session, calls, position);
  if (drifted) return [drifted];
  const launch = launchOf(calls, position, cause);
  // An error of no known kind still speaks clearly when another way to run the same check works at once.
  const vague =
    /other|diagnostic/.test(cause.kind) && !(command.check && recovery?.instead) && !lacksGenerator(failure);
  const program = speakerOf(command, cause);
  const display = (text?: string): string | undefined =>
    text && shorten(withoutRoot(text.includes("=") ? maskSecrets(text) : text, session.root), 160);
  const lookUp = display(schemaLookUp(calls, position, command, cause));
  const wrapper = cause.kind === "usage" ? wrapperOf(call) : undefined;
  // After an error of no known kind, a similar command that worked may be about something else.
  const isCured =
    (!vague || lookUp) && !wrapper && !swapsOption(command.text, recovery?.instead ?? "", cause.name ?? "");
  const cure = recovery?.instead && isCured ? recovery.call : undefined;
  const point = SHELL_QUIRKS.find(({ id }) => id === cause.name)?.pattern ?? cause.name ?? "";
  const option = refusedOption(command, cause);
  const whole = repeatable(
    cause.kind === "formatting" ? { ...command, text: withoutFiles(command) } : command,
  );
  const text = display(option ? `${command.brief} ${option}` : (recovery?.replaces ?? whole)) ?? "";
  return [
    {
      key: keyOf(failure, session.root) + viaManager(launch) + viaWrapper(wrapper),
      evidence: [...citeAround(call, cause.line, point), ...cite(cure)],
      charges: wastedCalls([call]),
      severity: vague || option || cause.kind === "formatting" ? "low" : "medium",
      // Asking whether a tool is there is no failure until it has to be asked again.
      candidate: vague || command.args.includes("--version"),
      detail: facts({
        kind: inherited ? "inherited" : lacksGenerator(failure) ? "generator" : cause.kind,
        name: cause.name,
        cause: gistOf(cause, session.root),
        command: text,
        commands: [text],
        workedInstead: display(recovery?.instead),
        workedAfter: display(recovery?.after),
        afterCd: recovery?.afterCd,
        form: cause.kind === "usage" && command.text.includes(cause.name ?? "") ? formOf(command) : undefined,
        launch,
        program,
        calledAs: program && formOf(command),
        workedNext: program && display(nextStep(calls, position, command, cause)),
        ownSkill: program && ownSkillFor(calls, position, program),
        lookUp,
        wrapper,
        skill: cause.kind === "missing-program" ? SKILL_SCRIPT.exec(command.text)?.[1] : undefined,
        ownScript: OWN_SCRIPT.test(`${command.text} ${recovery?.instead ?? ""}`) || undefined,
        exposure: command.check ? `ran:${command.check}` : "ran:shell",
        ...(!vague && text.includes(" ") && instructionGiving(session, text)),
      }),
    },
  ];
}
