import type { Item } from "@/lib/advice/reports/types";
import { mentions } from "@/lib/detectors/session/instructions";
import { sentences } from "@/lib/detectors/text/content-words";
import { code } from "@/lib/detectors/text/phrases";
import { capitalise } from "@/lib/platform/utils/text";
import { type AgentText, type AgentTexts, existsIn, helpersNamed } from "./agent-texts";
import { firstLine, type Line, placeOf } from "./find-lines";
import { scriptsIn } from "./wider-commands";

/** A line that is not wrong in itself and still leads to the failure, with what it should say. */
export interface Amendment {
  line: Line;
  replacement: string;
  title: string;
  /** A sentence that says how the line causes it. */
  cause: string;
  /** A line that has the same effect from elsewhere in the file. */
  override: string;
  /** The line leaves the agent to guess, and does not mislead it. */
  onlyAdds?: true;
}

interface Failure {
  kind: string;
  name: string;
  command: string;
  instead: string;
  /** The command or skill that was running. */
  during: string;
  rule: string | null;
}

const FOR_ALL = /\b(?:always|all|every)\b/i;
const PROMISES = /\b(?:always|any command|pass(?:es)? through)\b/i;
const CHANGES_FOLDER = /^\s*cd \S/m;
const TESTS_IN_FOLDER = /cd (?:\S*\/)?([\w-]+)\/? && ((?:npm|pnpm|yarn|bun)(?: run)? test)\s*$/;
const FOR_ALL_PACKAGES = /\s(?:-r|--recursive|--workspaces|-ws)\b|\b(?:turbo|lerna|run-many|workspaces)\b/;
const TO_ROOT = 'cd "$(git rev-parse --show-toplevel)"';

/** The instructions put a wrapper before every command, and it refuses one program. */
function wrapperForAll(files: AgentText[], { name, command, instead }: Failure): Amendment | undefined {
  const wrapper = instead && command.endsWith(` ${instead}`) ? command.slice(0, -instead.length - 1) : "";
  if (!wrapper || !instead.startsWith(`${name} `)) return undefined;
  const orders = (text: string): boolean =>
    FOR_ALL.test(text) && mentions(text, wrapper) && !mentions(text, name);
  const line = firstLine(files, orders);
  const parts = sentences(line?.text ?? "");
  const order = parts.find(orders);
  if (!line || !order || !orders(line.text)) return undefined;
  const exception = `The exception is ${code(name)}, which ${code(wrapper)} does not know: run it directly, as in ${code(instead)}.`;
  // What the line goes on to promise is what the failures have disproved.
  const kept = parts.flatMap((part) =>
    part === order ? [part, exception] : PROMISES.test(part) ? [] : part,
  );
  return {
    line,
    replacement: (/^\s*/.exec(line.text)?.[0] ?? "") + kept.join(" "),
    title: `Stop ${code(line.path)} putting ${code(wrapper)} before ${code(name)}`,
    cause: `The agent is following ${placeOf(line)}, which puts ${code(wrapper)} before every command.`,
    override: `${code(wrapper)} does not know ${code(name)}. As an exception to the rule about ${code(wrapper)}, run ${code(name)} directly, as in ${code(instead)}.`,
  };
}

/** The step that changed folder ran one package's tests, where the root has a script for those of all. */
function testsOfOnePackage(texts: AgentTexts, recipe: AgentText, failing: Line): Amendment | undefined {
  const before = recipe.text.split("\n").slice(0, failing.line - 1);
  const at = before.findLastIndex((text) => CHANGES_FOLDER.test(text));
  const text = before[at] ?? "";
  const [step = "", folder = "", test = ""] = TESTS_IN_FOLDER.exec(text) ?? [];
  const script = scriptsIn(texts.folder).test ?? "";
  const isPackage = folder !== "" && existsIn(texts, `${folder}/package.json`);
  if (!isPackage || !FOR_ALL_PACKAGES.test(script)) return undefined;
  const line = { path: recipe.path, line: at + 1, text };
  return {
    line,
    replacement: text.replace(step, () => `${TO_ROOT} && ${test}`),
    title: `Stop ${code(line.path)} leaving the shell in ${code(`${folder}/`)}, where it tests only that package`,
    cause: `The command comes from ${placeOf(failing)}, after line ${line.line} has gone to ${code(`${folder}/`)} to run ${code(test)}. That also leaves out the tests of the other packages, which the root's script (${code(script)}) runs.`,
    override: `Run ${code(test)} from the root.`,
  };
}

/** A recipe changes folder, and a later step of it takes the root for granted. */
function stepAfterCd(
  texts: AgentTexts,
  files: AgentText[],
  { kind, command }: Failure,
): Amendment | undefined {
  if (kind !== "left-folder") return undefined;
  const recipes = files.filter(({ text }) =>
    CHANGES_FOLDER.test(text.slice(0, Math.max(0, text.indexOf(command)))),
  );
  const line = firstLine(recipes, (text) => text.trim() === command);
  const recipe = recipes.find(({ path }) => path === line?.path);
  if (!line || !recipe) return undefined;
  return (
    testsOfOnePackage(texts, recipe, line) ?? {
      line,
      replacement: line.text.replace(command, () => `${TO_ROOT} && ${command}`),
      title: `Have ${code(line.path)} return to the root before ${code(command.split(" ", 2).join(" "))}`,
      cause: `The command comes from ${placeOf(line)}, where an earlier step changes folder.`,
      override: `Run ${code(TO_ROOT)} before ${code(command, 200)}.`,
    }
  );
}

/** One command or skill has the agent use the tool that it then calls wrongly, so no other task needs the line. */
function stepOfHelper(files: AgentText[], { kind, command, during, rule }: Failure): Amendment | undefined {
  if (kind !== "usage" || !during || !rule) return undefined;
  const tool = command.replace(/ -.*/, "");
  const own = helpersNamed(files, during);
  const line = firstLine(own, (text) => text.includes(`\`${tool}`) && text.endsWith("."));
  if (!line || own.some(({ text }) => text.includes(command))) return undefined;
  return {
    line,
    replacement: `${line.text} ${rule}`,
    title: `Stop the agent running ${code(command, 45)} during ${code(during)}`,
    cause: `${capitalise(placeOf(line))} sends the agent to ${code(tool)}.`,
    override: rule,
    onlyAdds: true,
  };
}

/** The instructions ask for the check, and not for the formatter that would make it pass. */
function checkWithoutFormatter(
  files: AgentText[],
  { kind, command, instead }: Failure,
): Amendment | undefined {
  const line =
    kind === "formatting" && instead ? firstLine(files, (text) => text.trim() === command) : undefined;
  return (
    line && {
      line,
      replacement: line.text.replace(command, () => `${instead} && ${command}`),
      title: `Have ${code(line.path)} ask for ${code(instead, 40)} before ${code(command, 40)}`,
      cause: `The agent is following ${placeOf(line)}, which asks for the check alone.`,
      override: `Run ${code(instead)} before ${code(command)}.`,
    }
  );
}

export function amendmentFor(
  texts: AgentTexts,
  files: AgentText[],
  { detail, rule }: Pick<Item, "detail" | "rule">,
): Amendment | undefined {
  const fields = ["kind", "name", "command", "workedInstead", "during"];
  const [kind = "", name = "", command = "", instead = "", during = ""] = fields.map((field) =>
    String(detail[field] ?? ""),
  );
  if (!command || /…|\[masked/.test(command + instead)) return undefined;
  const failure = { kind, name, command, instead, during, rule };
  return (
    wrapperForAll(files, failure) ??
    stepAfterCd(texts, files, failure) ??
    checkWithoutFormatter(files, failure) ??
    stepOfHelper(files, failure)
  );
}
