import path from "node:path";
import { normaliseId } from "./checkout";
import { splitCommands } from "./script";
import { type SessionTrace, START_SCRIPTS, type Target } from "./types";

const RUNNER = /^(npm|pnpm|yarn|bun|rushx|turbo|lerna|nx|npx)$/;
const SELECTOR = /^(-w|-F|-C|--(workspace|filter|prefix|dir|cwd|scope)|workspace)$/;

const holding = (targets: Target[], folder: string): Target | undefined =>
  targets
    .filter(({ id }) => id !== "." && `${folder}/`.startsWith(`${id}/`))
    .sort((a, b) => b.id.length - a.id.length)[0];

/** The targets that a name stands for: by id, else by package name, else by the last part of either. */
export function targetsNamed<T extends Target>(targets: T[], wanted: string): T[] {
  const tests = [
    ({ id }: T) => id === normaliseId(wanted),
    ({ name }: T) => name === wanted,
    ({ id, name }: T) => [id, name].some((text) => text.split("/").at(-1) === wanted),
  ];
  return tests.map((test) => targets.filter(test)).find((found) => found.length > 0) ?? [];
}

/** The targets that a shell line starts, such as `cd web && npm run dev` or `pnpm --filter web dev`. */
export function startedBy(targets: Target[], line: SessionTrace["commands"][number]): Target[] {
  let { folder } = line;
  return splitCommands(line.command).flatMap((command) => {
    const words = command.flatMap((word) => (word.startsWith("--") ? word.split("=") : [word]));
    if (words[0] === "cd") folder = normaliseId(path.posix.join(folder, words[1] ?? ""));
    const runner = words.findIndex((word) => RUNNER.test(word));
    if (runner < 0 || !START_SCRIPTS.some((script) => words.includes(script, runner))) return [];
    const selected = words.find((_, i) => SELECTOR.test(words[i - 1] ?? ""));
    return selected ? targetsNamed(targets, selected) : targets.filter(({ id }) => id === folder);
  });
}

/** How many sessions used each target: started it, or if they started none, began in its folder. */
export function countUses(targets: Target[], sessions: SessionTrace[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { folder, commands } of sessions) {
    const started = commands.flatMap((command) => startedBy(targets, command));
    const home = folder === null ? undefined : holding(targets, folder);
    for (const { id } of new Set(started.length === 0 && home ? [home] : started))
      counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return counts;
}
