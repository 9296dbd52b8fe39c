import type { Command } from "../shell/classify";
import type { Cause } from "./causes";

/** A file, a quoted text or a test's name. */
const PARTICULAR = /["']|\w\.\w+(?::|$)|\w\/\w|^-(?:k|t|run)$/;

/** How many words at the end of both commands belong to the task at hand, and so have no part in the cure. */
export function countTaskArguments(failed: Command, worked: Command, cause: Cause): number {
  const most = Math.min(failed.typed.length, worked.typed.length) - 1;
  let shared = 0;
  while (shared < most && failed.typed.at(-1 - shared) === worked.typed.at(-1 - shared)) shared++;
  if (shared === 0) return 0;

  // Another name for the program, such as `python3`, `./mvnw` or `docker compose`, holds whatever follows it.
  const renamed =
    cause.kind === "missing-program" &&
    shared === failed.typed.length - 1 &&
    worked.typed.slice(0, -shared).join("-").includes(failed.program) &&
    worked.typed.at(-1 - shared) !== failed.typed[0];
  if (renamed) return shared;

  const installs = / (?:install|add|get)$/.test(failed.head);
  if (!installs && !failed.typed.slice(-shared).some((word) => PARTICULAR.test(word))) return 0;
  return Math.max(0, Math.min(shared, failed.typed.length - failed.brief.split(" ").length));
}
