import { plainText } from "@/lib/agent-files/lint/text";
import { commandsRun } from "@/lib/detectors/shell/commands-run";
import { shapesOf } from "@/lib/repository/rules/checks/match-command";
import { runnerOf } from "./equivalents";
import { type Statement, statementsOf } from "./statements";
import type { Runner } from "./tasks";
import { asPath, isPath } from "./things";
import { spansIn, withoutSpans } from "./wording";

/** Something that an instruction file takes to be in the repository. */
export interface Reference {
  /** As it is written. */
  text: string;
  /** A path, or the name of a task. */
  name: string;
  runner?: Runner;
  /** It may as well be an example, a file to be made or a tool's own command: only history can show it stale. */
  isDoubtful: boolean;
  /** The statement that holds it. */
  statement: Pick<Statement, "text" | "line" | "endLine">;
}

/** The sentence knows that the thing is gone, or is not about this repository. */
const NOT_CLAIMED =
  /\b(?:removed|deleted|renamed|moved|replac\w+|no longer|formerly|previous\w*|legacy|old|deprecated|never|not|don't|no|if|optional\w*)\b|已删除|已移除/i;
const MAYBE_NEW =
  /\be\.g\.|\b(?:examples?|such as|like|creat\w+|add\w*|new|generat\w+|writ\w+|output\w*|sav\w+|stor\w+|copy|build\w*)\b|例如/i;
/** No package manager has these as commands of its own, and no program is called so. */
const USUAL_SCRIPT = /^(?:lint|typecheck|type-check|format|dev|build|test)$/;
const PLACEHOLDER = /[*<>{}[\]$]|(?:^|[/_-])(?:foo|bar|my|your|example|name|xxx?|path)(?:$|[/._-])/i;

function inLine(line: string): Omit<Reference, "statement">[] {
  return commandsRun(line).commands.flatMap((command): Omit<Reference, "statement">[] => {
    const { program = "", operands = [], flags = [], path = "" } = shapesOf(command).at(-1) ?? {};
    const runner = runnerOf(program);
    const [name = ""] = operands[0] === "run" ? operands.slice(1) : operands;
    const script = /^(?:bash|sh|node|python|tsx|bun)$/.test(program) ? name : path;
    if (/\/.*\.\w+$|^(?:scripts?|bin)\/./.test(script) && isPath(script))
      return command.folder === "." ? [{ text: script, name: script, isDoubtful: false }] : [];
    if (!runner || !/^\w[\w:.-]*$/.test(name) || flags.some((flag) => /^(?:-f|--file)/.test(flag))) return [];
    const isTask =
      runner === "make" || runner === "just" || command.args.includes("run") || name.includes(":");
    // These also run any installed program by its name.
    const mayBeProgram = /^(?:bun|yarn)$/.test(program) && !name.includes(":");
    const isBuiltIn = program === "bun" && /^(?:test|build)$/.test(command.args[0] ?? "");
    const isScript = runner === "script" && USUAL_SCRIPT.test(name);
    const isDoubtful = !isScript && (!isTask || mayBeProgram);
    return isBuiltIn ? [] : [{ text: command.text, name, runner, isDoubtful }];
  });
}

function inStatement({ says, lead, text, line, endLine, kind }: Statement): Reference[] {
  const prose = withoutSpans(`${lead} ${says}`);
  if (NOT_CLAIMED.test(prose)) return [];
  const spans = kind === "code" ? spansIn(says).slice(0, 1) : spansIn(says);
  // "`a.lock` or `b.lock`" offers kinds of file, and claims none of them.
  const offersChoice = spans.length > 1 && /\sor\s+`/.test(says);
  const found = spans.flatMap((span) => {
    if (!isPath(span)) return inLine(span);
    if (offersChoice && !span.includes("/")) return [];
    const isFile = /\/.*\.\w+$/.test(span);
    return [
      { text: span, name: asPath(span).replace(/\/$/, ""), isDoubtful: !isFile || MAYBE_NEW.test(prose) },
    ];
  });
  const isExample = /\be\.g\.|\b(?:examples?|such as)\b/i.test(prose);
  return found
    .filter(({ name }) => !PLACEHOLDER.test(name))
    .map((reference) => ({
      ...reference,
      isDoubtful: reference.isDoubtful || isExample,
      statement: { text, line, endLine },
    }));
}

export function referencesIn(markdown: string): Reference[] {
  return statementsOf(plainText(markdown)).flatMap(inStatement);
}
