import type { Command } from "./classify";

/** Options that say what to build or test. Without them, a check fails or runs far more than was meant. */
const PICKS_PROJECT = /^(?:--(?:package|manifest-path)|-(?:project|workspace|scheme|destination))$/;
const CARGO_PACKAGE = /(?<=\bcargo .* (?:-p|--package) )\S+/g;

/** A check without the files and tests of the task at hand, but with what it needs to start. */
export function runnable({ brief, program, args, typed }: Command): string {
  const picks = (word: string): boolean => PICKS_PROJECT.test(word) || (program === "cargo" && word === "-p");
  const options = typed.flatMap((word, index) => (picks(word) ? typed.slice(index, index + 2) : []));
  // Its action comes anywhere among its options.
  const action =
    program === "xcodebuild" && !brief.includes(" ")
      ? args.filter((arg) => /^(?:test|build)$/.test(arg))
      : [];
  // Without a pattern, Go checks only the package of the current folder.
  return [brief.replace(/\bgo (?:test|vet|build)$/, "$& ./..."), ...action, ...options].join(" ");
}

/** One session's package is not the one that the next will change. */
export const anyPackage = (text: string): string => text.replace(CARGO_PACKAGE, "PACKAGE");

/** What a title calls such a check: no variables before it, and no options. */
export const nameOfCheck = (text: string): string => text.replace(/^(?:\w+=\S+ )+| -.*/g, "");
