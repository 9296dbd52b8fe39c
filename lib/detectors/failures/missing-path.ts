import type { Call } from "../session/view";

export const MISSING_PATH =
  /^.{0,400}(?:does not exist|No such file or directory|(?:File|Directory|Path) not found|ENOENT|cannot find (?:the )?(?:path|file)|没有那个文件或目录|找不到路径).{0,300}/im;

/** The path that a read, search, listing or `cd` did not find, and the line that says so. */
export function missingPathOf(call: Call): { path: string; line: string } | undefined {
  const { event, commands, reads } = call;
  if (event.action !== "shell") {
    const [path] = reads;
    const line = event.status === "failed" && path ? MISSING_PATH.exec(event.output)?.[0] : undefined;
    return path && line ? { path, line } : undefined;
  }
  if (!/such file|annot find|没有那个|找不到/.test(event.output)) return undefined;
  const line = MISSING_PATH.exec(event.output)?.[0];
  if (!line) return undefined;

  for (const { program, kind, args } of commands) {
    if (kind !== "read" && kind !== "search" && program !== "cd") continue;
    // A file that is being read may itself hold such a line, so the program must have signed it.
    if (!line.toLowerCase().includes(`${program}:`) && !/Cannot find path|找不到路径/.test(line)) continue;
    const named = args.filter((arg) => arg.length > 1 && !/^-|[*?$]/.test(arg) && line.includes(arg));
    const [path] = named.sort((a, b) => b.length - a.length);
    if (path)
      return {
        path:
          program === "cd"
            ? call.resolve(commands[0]?.args[0] === path && commands.length > 1 ? "." : path)
            : call.resolve(path),
        line,
      };
  }
  return undefined;
}
