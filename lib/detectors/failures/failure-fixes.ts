import { addRule, type Pattern, type Wording } from "../detector";
import { commonValues, tally } from "../text/details";
import { code, listed } from "../text/phrases";
import { SHELL_QUIRKS } from "./shell-quirks";

interface Failure {
  kind: string;
  name: string;
  cause: string;
  command: string;
  instead: string;
  after: string;
}

type Fix = Pick<Wording, "title" | "action" | "rule" | "manual" | "fixOwner" | "certainty">;

/** A formatter that is called by its own name, and with no folder. */
const TAKES_FILES = /\b(?:biome|prettier|black|gofmt|gofumpt|rustfmt|clang-format)\b(?!.* \.$)/;
const TITLE_CODE = 36;
const short = (text: string): string => code(text, TITLE_CODE);

/** Unlike the error codes that also have this form. */
const VARIABLE = /^(?!ERR_|NODE_MODULE_VERSION|JAVA_HOME )[A-Z][A-Z\d]*_[A-Z\d_]+$/;
const FOLDER = /^cd (\S+) && /;

/** A project can have several modules, and a relative `cd` fails once an earlier one has moved the shell. */
function runInFolders(pattern: Pattern, command: string): Fix {
  const found = tally(pattern.details, "workedInstead").flatMap(([text]) => FOLDER.exec(text)?.[1] ?? []);
  const tops = found.filter((folder) => !found.some((other) => folder.startsWith(`${other}/`)));
  const folders = [...new Set(tops)].slice(0, 3).map((folder) => code(`${folder}/`));
  const tool = code(command.split(" ")[0] ?? "");
  // The sessions may not have been in every module.
  const where = `${folders.length > 1 ? "the module's own folder, such as " : ""}${folders.join(" or ")}`;
  const rule = `Run ${tool} commands from ${where}. The shell may be anywhere after an earlier \`cd\`, so start each with a \`cd\` to the absolute path.`;
  return { title: `Run ${tool} from ${where}`, ...addRule(pattern, rule) };
}

/** Where several tasks of a tool refused one option, a line about one of them would miss the others. */
function withoutOption(pattern: Pattern, { kind, name, command }: Failure): Fix | undefined {
  const taskOf = (text: string): string => text.replace(/ -.*/, "");
  const tasks = pattern.details.map((detail) => taskOf(String(detail.command)));
  const covered = tasks.filter((task) => task.startsWith(taskOf(command)));
  if (kind !== "usage" || !name.startsWith("--") || covered.length * 2 > tasks.length) return undefined;
  // The option is the tool's, and not that of a launcher such as `uv run` or `python -m`.
  const forms = commonValues(pattern.details, "form", 5);
  const [first, second] = forms;
  if (!first) return undefined;
  return {
    title: second
      ? `Tell the agent where ${short(first.split(" ")[0] ?? "")} has no ${short(name)}`
      : `Tell the agent that ${short(first)} has no ${short(name)}`,
    ...addRule(
      pattern,
      `Do not pass ${code(name)} to ${listed(forms.map((form) => code(form)))}, which ${second ? "have" : "has"} no such option${second ? "" : " here"}.`,
    ),
  };
}

function fixByOtherCommand(pattern: Pattern, { kind, name, cause, command, instead }: Failure): Fix {
  const folder = FOLDER.exec(instead)?.[1];
  if (kind === "wrong-folder" && folder) return runInFolders(pattern, command);
  if (folder && instead.endsWith(` && ${command}`)) {
    const rule = `Run ${code(command)} from ${code(`${folder}/`)}.`;
    return { title: `Run ${short(command)} from ${short(`${folder}/`)}`, ...addRule(pattern, rule) };
  }
  const dropped = command.startsWith(`${instead} -`) ? command.slice(instead.length + 1) : "";
  if (dropped) {
    const title = `Run ${short(instead)} without ${short(dropped)}`;
    return {
      title,
      ...addRule(pattern, `Run ${code(instead)} without ${code(dropped)}, which fails with ${code(cause)}.`),
    };
  }
  const wrapper = command.endsWith(` ${instead}`) ? command.slice(0, -instead.length - 1) : "";
  const [program = ""] = instead.split(" ");
  let rule = `Run ${code(instead, 160)}, not ${code(command)}${cause.length <= 60 ? `, which fails with ${code(cause)}` : ""}.`;
  if (kind === "environment" && cause.length > 60 && name.includes(" "))
    rule = `Run ${code(instead, 160)}, not ${code(command)}, which can fail with ${code(name)}.`;
  else if (wrapper && name === program)
    rule = `Run ${code(program)} commands without ${code(wrapper)}, as in ${code(instead)}: ${code(`${wrapper} ${program}`)} does not exist.`;
  else if (kind === "missing-program" && wrapper.startsWith(name))
    rule = `${code(name)} is not available here: run commands without ${code(wrapper)}.`;
  else if (kind === "missing-program" && command === name && name.includes("/"))
    rule = `There is no ${code(name)}. Use ${code(instead)}.`;
  else if (kind === "missing-program" && command === name)
    rule = `${code(name)} is missing on some machines. Use ${code(instead)}.`;
  else if (kind === "missing-program")
    rule = `${code(name)} is not available here. Run ${code(instead)}, not ${code(command)}.`;

  const fits = Math.max(command.length, instead.length) <= TITLE_CODE;
  let title = `Tell the agent what works in place of ${short(kind === "missing-program" ? name : command)}`;
  if (fits) title = `Run ${code(instead)}, not ${code(command)}`;
  else if (instead.endsWith(` ${command}`))
    title = `Put ${code(instead.slice(0, -command.length).replace(/ && $/, ""), 45)} before ${short(command)}`;
  return { title, ...addRule(pattern, rule) };
}

function fixWithNoKnownWay(pattern: Pattern, { kind, name, cause, command }: Failure): Fix {
  const file = pattern.instructionFile;
  // A script that the command runs may be the one at fault.
  if (kind === "usage" && command.includes(name))
    return {
      title: `Tell the agent that ${short(command)} does not work here`,
      ...addRule(pattern, `Do not run ${code(command)}: it fails here with ${code(cause)}.`),
    };
  if (kind === "environment" && VARIABLE.test(name))
    return {
      title: `Tell the agent how to provide ${short(name)} for ${short(command)}`,
      action: `Write in ${file} which command or file provides ${code(name)}, and what to do where it cannot be had. Or have ${code(command)} leave out what needs it, and say so.`,
      certainty: 0.8,
    };
  switch (kind) {
    case "missing-program":
      return {
        title: `Install ${short(name)}, or tell the agent that it is missing`,
        rule: `${code(name)} is not installed here; do not call it.`,
        action: `Add ${code(name)} to the project's set-up, or say in ${file} that it is not installed and what to use in its place.`,
      };
    case "missing-module":
      return {
        title: `Make ${short(name)} available to ${short(command)}`,
        action: `Declare ${code(name)} as a dependency, or say in ${file} which environment to run ${code(command)} in.`,
        certainty: 0.55,
      };
    case "wrong-folder":
      return {
        title: `Say which folder to run ${short(command)} in`,
        action: `Write in ${file} the folder from which ${code(command)} must be run.`,
      };
    case "set-up":
      return {
        title: `Say what must be run before ${short(command)}`,
        action: `Make the step that ${code(cause)} asks for part of the project's set-up, or write in ${file} that it comes before ${code(command)}.`,
        certainty: 0.7,
      };
    case "stray-tests":
      return {
        title: `Keep ${code(`${name}/`)} out of the test run`,
        action: `Exclude ${code(`${name}/`)} in the test runner's settings, so that the tests of copies and scratch files there no longer fail the run.`,
      };
    case "skill":
      return {
        title: `Install the skill ${short(command)}, or stop naming it`,
        action: `Make the skill ${code(command)} part of the project's set-up, or correct the instruction that sends the agent to it.`,
      };
    case "tool":
      return {
        title: `Tell the agent how to call ${code(command.length > 50 ? command.replace(/^mcp__.+?__/, "") : command, 50)}`,
        action: `Say in ${file} how to avoid ${code(cause, 160)} with ${code(command)}, or repair that tool's set-up or description.`,
        certainty: 0.55,
      };
    case "inherited":
      return {
        title: `Fix what already fails in ${short(command)}`,
        action: `Fix ${code(cause)}. Until then, list it in ${file} as a known failure, so that no session investigates it again.`,
        certainty: 0.8,
      };
    case "timeout":
      return {
        title: `Give ${short(command)} more time`,
        ...addRule(
          pattern,
          `${code(command)} outlasts the default time limit: run it in the background or with a longer timeout.`,
        ),
      };
    default: {
      const tool = command.replace(/(?: -\w)? ["'].*$/, "");
      return {
        title: `Stop ${short(tool)} failing with ${code(name || cause, 45)}`,
        action: `Fix what makes ${code(tool)} fail with ${code(cause)}, or write in ${file} what must be in place or known before it is run.`,
        certainty: kind === "environment" ? 0.7 : 0.55,
      };
    }
  }
}

function formatFirst(pattern: Pattern, { command, instead }: Failure): Pick<Fix, "action" | "rule"> {
  if (!instead)
    return {
      action: `Add a hook that runs the formatter after each edit, so that ${code(command)} no longer fails on layout alone.`,
    };
  const where = TAKES_FILES.test(instead) ? " on the files that you changed" : "";
  const checks = where ? `any lint check, such as ${code(command)}` : code(command);
  const { rule, action } = addRule(pattern, `After editing, run ${code(instead)}${where} before ${checks}.`);
  return { rule, action: `${action} Or add a hook that runs ${code(instead)} after each edit.` };
}

/** Another export is missing each time, from any command, so the line names neither. */
function buildFirst(pattern: Pattern, { name, after }: Failure): Fix {
  const folder = code(`${name}/`);
  return {
    title: `Have the agent rebuild ${folder} before it runs code that imports it`,
    ...addRule(
      pattern,
      `${folder} is built, and can be older than its source: ${after ? `run ${code(after)}` : "rebuild it"} after you pull or change that source, before you run code that imports it.`,
    ),
    certainty: after ? 0.9 : 0.55,
  };
}

export function fixOf(pattern: Pattern, failure: Failure): Fix {
  const { kind, command, instead, after, cause } = failure;
  if (kind === "formatting")
    return {
      title: `Format edits before ${short(command)} runs`,
      ...formatFirst(pattern, failure),
      // Asking the formatter whether it has work, and then letting it do that work, is no fault.
      certainty: instead && command.startsWith(instead) ? 0.45 : 0.7,
    };
  if (kind === "stale-build") return buildFirst(pattern, failure);
  if (kind === "generator" && after)
    return {
      title: `Run ${short(after)} before ${short(command)}`,
      ...addRule(
        pattern,
        `After you add, move or change files that ${code(after)} reads, run it before you build or test: ${code(command)} fails otherwise.`,
      ),
    };
  if (kind === "commit-message")
    return {
      title: "Tell the agent the format of commit messages",
      ...addRule(
        pattern,
        `Write commit messages as Conventional Commits, such as \`fix: round totals\`; a hook refuses others with ${code(cause.replace(/^\W+/, ""))}.`,
      ),
    };
  const quirk = kind === "shell" && SHELL_QUIRKS.find(({ id }) => id === failure.name);
  const glob = /(?<=--include=)\*\.\w+/.exec(cause)?.[0];
  if (quirk) return { title: quirk.title, ...addRule(pattern, quirk.rule.replace("*.ts", glob ?? "*.ts")) };
  if (cause.startsWith("Unknown JSON field"))
    return {
      title: `Tell the agent that ${code(command.replace(/ --json.*/, ""))} has no field ${code(failure.name)}`,
      ...addRule(
        pattern,
        `${code(command.replace(/ --json.*/, ""))} has no JSON field ${code(failure.name)}: get that with \`gh api\`.`,
      ),
    };
  const ofSeveral = withoutOption(pattern, failure);
  if (ofSeveral) return ofSeveral;
  if (instead) return fixByOtherCommand(pattern, failure);
  if (!after) return fixWithNoKnownWay(pattern, failure);
  return {
    title: `Run ${short(after)} before ${short(command)}`,
    ...addRule(
      pattern,
      `Run ${code(after)} before ${code(command)}, which otherwise fails with ${code(cause)}.`,
    ),
  };
}
