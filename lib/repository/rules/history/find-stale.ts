import fs from "node:fs";
import path from "node:path";
import { folderOf } from "@/lib/agent-files/lint/paths";
import { ignoreRules } from "@/lib/platform/os/ignore-rules";
import { type Checkout, GitError } from "@/lib/repository/git/run-git";
import { governedFolder } from "@/lib/repository/rules/text/loaded-files";
import { type Reference, referencesIn } from "@/lib/repository/rules/text/references";
import { runnerOfFile, type Task } from "@/lib/repository/rules/text/tasks";
import { readInside } from "./read-checkout";
import { pathRemoval, type Removal, taskRemoval } from "./removals";

export interface StaleReference extends Pick<Reference, "text" | "name" | "runner" | "statement"> {
  /** Null where history does not show that it ever existed. */
  removedBy: Removal | null;
}

/** A checkout as it is now. */
export interface Present extends Checkout {
  tracked: string[];
  tasks: Task[];
}

/** Each lookup runs git, and a file with more missing names than this describes some other repository. */
const MAX_LOOKUPS = 60;

export function describeStale({ text, name, runner, removedBy }: Omit<StaleReference, "statement">): string {
  const fault = runner
    ? `\`${text}\` names the ${runner === "script" ? "script" : "task"} \`${name}\`, which the repository does not have.`
    : `\`${text}\` is not in the repository.`;
  if (!removedBy) return fault;
  return `${fault} Commit ${removedBy.commit.slice(0, 8)} removed it on ${removedBy.at.slice(0, 10)}.`;
}

/** Gives a function that finds the stale references of one instruction file. `file` is relative to the checkout. */
export function staleFinder(present: Present): (file: string, text: string) => Promise<StaleReference[]> {
  const { folder, tracked, tasks } = present;
  const exists = (relative: string): boolean => fs.existsSync(path.join(folder, relative));
  const isIgnored = ignoreRules((file) => readInside(folder, file)?.text ?? null);
  const manifests = tracked.filter(runnerOfFile);

  function isMissing({ name, runner }: Reference, places: string[]): boolean {
    if (runner) {
      const own = tasks.filter((task) => task.runner === runner);
      return !own.some((task) => task.name === name || task.name === "*");
    }
    // A path is often given from some package's folder, and a sparse checkout lacks files that the commit has.
    if (
      tracked.some((one) => `/${one}/`.includes(`/${name}/`)) ||
      places.some((one) => tracked.includes(one))
    )
      return false;
    return !places.some((place) => exists(place) || isIgnored(place) || isIgnored(`${place}/`));
  }

  /** With no history to go by, only a name whose neighbours exist is taken to be stale. */
  function isPlainlyStale({ runner, isDoubtful }: Reference, places: string[]): boolean {
    if (isDoubtful) return false;
    if (runner) return tasks.some((task) => task.runner === runner);
    return places.some(
      (place) => folderOf(place) !== "" && !place.startsWith(".") && exists(folderOf(place)),
    );
  }

  const removals = new Map<string, Promise<Removal | null>>();
  function removalOf({ name, runner }: Reference, places: string[]): Promise<Removal | null> {
    const key = `${runner} ${places}`;
    if (!removals.has(key) && removals.size < MAX_LOOKUPS) {
      const lookup = runner ? taskRemoval(present, manifests, runner, name) : pathRemoval(present, places);
      removals.set(
        key,
        lookup.catch((error: unknown) => (error instanceof GitError ? null : Promise.reject(error))),
      );
    }
    return removals.get(key) ?? Promise.resolve(null);
  }

  return async (file, text) => {
    const stale: StaleReference[] = [];
    const bases = [...new Set(["", governedFolder(file), folderOf(file)])];
    for (const reference of referencesIn(text)) {
      const places = bases.map((base) => path.posix.join(base, reference.name));
      if (places.some((place) => place.startsWith("..")) || !isMissing(reference, places)) continue;
      const removedBy = await removalOf(reference, places);
      const { text: written, name, runner, statement } = reference;
      if (removedBy || isPlainlyStale(reference, places))
        stale.push({ text: written, name, runner, statement, removedBy });
    }
    return stale;
  };
}
