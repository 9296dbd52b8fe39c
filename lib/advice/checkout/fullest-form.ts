import type { Worded } from "@/lib/advice/reports/wording";
import { ONLY_IN_CI } from "@/lib/detectors/failures/only-in-ci";
import type { Reword } from "./absent-files";
import type { AgentText } from "./agent-texts";
import { limitedCommands, spansIn } from "./ordered-commands";

/** Where the instructions give a check with more options than the sessions did, a second form could pass while CI fails. */
export function inFullestForm(worded: Worded, loaded: AgentText[], reword: Reword): Worded {
  const { check, command } = worded.words.detail;
  if (check !== ONLY_IN_CI) return worded;
  const words = String(command).split(" ");
  const addsOptions = (span: string): boolean => {
    const own = span.split(" ");
    const added = own.filter((word) => !words.includes(word));
    return words.every((word) => own.includes(word)) && added.every((word) => /^--(?!fix|write)/.test(word));
  };
  const [fullest] = loaded
    .flatMap(({ text }) =>
      spansIn(text).filter((span) => addsOptions(span) && !limitedCommands(text).includes(span)),
    )
    .sort((a, b) => b.length - a.length);
  return (fullest && reword((detail) => ({ ...detail, prescribed: fullest }))) || worded;
}
