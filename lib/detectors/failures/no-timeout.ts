// macOS has no `timeout`. The agent's next try just drops it, and may then wait for ever.
import { addRule, type Pattern, type Wording } from "../detector";
import { commonest } from "../text/details";
import { code } from "../text/phrases";

export function wordNoTimeout(pattern: Pattern): Wording | null {
  const [name = "", cause = ""] = ["name", "cause"].map((field) => commonest(pattern.details, field));
  if (name !== "timeout") return null;
  return {
    title: "Tell the agent how to limit a command without `timeout`",
    seen: `a command did not start, and failed with errors such as ${code(cause, 120)}`,
    impact: "Each such call costs a request, and with no limit the command may never end.",
    ...addRule(
      pattern,
      "`timeout` is missing on some machines, as on macOS. Limit a command with the shell tool's own timeout, or run it in the background and stop it by its process id.",
    ),
    ofMachine: true,
    detail: { kind: "missing-program", name, cause },
  };
}
