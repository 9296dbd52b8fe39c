import { z } from "zod";
import { tryParseJson } from "@/lib/platform/utils/json";
import { readInside } from "@/lib/repository/rules/history/read-checkout";

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });

export function scriptsIn(folder: string): Record<string, string> {
  return tryParseJson(manifestSchema, readInside(folder, "package.json")?.text ?? "")?.scripts ?? {};
}

const LOCK_FILES = { pnpm: "pnpm-lock.yaml", yarn: "yarn.lock", bun: "bun.lock" };

/** How a script of the manifest is run with the package manager whose lock file the project `has`. */
export function scriptCommand(script: string, has: (file: string) => boolean): string {
  const [runner = "npm"] = Object.entries(LOCK_FILES).find(([, lock]) => has(lock)) ?? [];
  return `${runner} run ${script}`;
}

/** The commands for the package's other scripts that call this one, or do all that it does. */
export function widerCommands(folder: string, command: string): string[] {
  const [, runner, name] = /^((?:npm|pnpm|yarn|bun)(?: run)?) (\S+)$/.exec(command) ?? [];
  const scripts = name ? Object.entries(scriptsIn(folder)) : [];
  const own = scripts.find(([one]) => one === name)?.[1].split(/\s+/);
  if (!own) return [];
  const flagsOf = (words: string[]): string => words.filter((word) => word.startsWith("-")).join();
  // More paths widen a run, while a flag, or a path where there was none, may narrow it.
  const doesAll = (words: string[]): boolean =>
    own.every((word) => words.includes(word)) &&
    flagsOf(words) === flagsOf(own) &&
    (words.length === own.length || own.some((word) => word.includes("/")));
  const covers = (step: string): boolean =>
    /^(?:npm|pnpm|yarn|bun)(?: run)? (\S+)$/.exec(step)?.[1] === name || doesAll(step.split(/\s+/));
  return scripts.flatMap(([other, script]) =>
    other !== name && script.split(/\s*&&\s*/).some(covers) ? `${runner} ${other}` : [],
  );
}
