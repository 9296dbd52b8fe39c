import type { Command } from "commander";

const lowerFirst = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

function callOf(command: Command): string {
  return command.parent ? `${callOf(command.parent)} ${command.name()}` : command.name();
}

/** Commander's complaint as one sentence with a cause and a remedy, like every other error. */
function sentenceFor(complaint: string, command: Command): string {
  const [, flag, value, remedy] =
    /^error: option '(?:-\w, )?(\S+)[^']*' (?:argument|value) '([^]*)'(?: from env '\w+')? is invalid\. (.+)/.exec(
      complaint,
    ) ?? [];
  if (remedy)
    return `${flag} cannot be "${value}"; ${lowerFirst(remedy.replace("Allowed choices are", "use one of"))}`;

  const meant = /\(Did you mean (.+)\?\)/.exec(complaint)?.[1];
  const cause = complaint.startsWith("error: too many arguments")
    ? `unexpected argument '${command.args[command.registeredArguments.length]}'`
    : complaint.replace(/^error: |\n[^]*/g, "");
  const next = meant ? `did you mean ${meant}?` : `see ${callOf(command)} --help.`;
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}; ${next}`;
}

export function explainWrongCalls(command: Command, say: (sentence: string) => void): void {
  command.configureOutput({ outputError: (complaint) => say(sentenceFor(complaint, command)) });
  for (const subcommand of command.commands) explainWrongCalls(subcommand, say);
}
