// A hook can put a wrapper before a command, which then refuses options that the real program takes.
import type { Pattern, Wording } from "../detector";
import { commonest, commonValues } from "../text/details";
import { code, listed } from "../text/phrases";

/** Null unless a wrapper answered in most sessions. */
export function wordRewritten({ details }: Pattern): Wording | null {
  const rewritten = details.filter(({ wrapper }) => wrapper);
  if (rewritten.length * 2 <= details.length) return null;
  const [wrapper = "", cause = ""] = ["wrapper", "cause"].map((field) => commonest(rewritten, field));
  const heads = commonValues(rewritten, "command", 10).map((command) => command.split(" ")[0] ?? "");
  const programs = listed([...new Set(heads)].map((program) => code(program)));
  return {
    title: `Stop ${programs} being run through ${code(wrapper)}`,
    seen: `the agent called ${programs}, and ${code(wrapper)} answered in its place with ${code(cause, 120)}`,
    impact: `The line does not name ${code(wrapper)}, so a hook or an alias puts it there, and it takes other options.`,
    action: `Leave ${programs} out of the hook or alias that adds ${code(wrapper)}.`,
    fixOwner: "person",
    manual: true,
    detail: { kind: "rewritten", name: wrapper, cause },
  };
}
