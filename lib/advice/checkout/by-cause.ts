// The line of an agent file that causes a failure.
import type { Worded } from "@/lib/advice/reports/wording";
import type { FindingDetail } from "@/lib/detectors/finding";
import { BUILT } from "@/lib/detectors/rules/wrong-path";
import { code, shorten } from "@/lib/detectors/text/phrases";
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { oneLine } from "@/lib/platform/utils/text";
import { readInside } from "@/lib/repository/rules/history/read-checkout";
import { type AgentText, existsIn } from "./agent-texts";
import { type Line, lineGivingCommand, lineGivingPath, placeOf } from "./find-lines";
import { generatedBlocks } from "./generated-lines";
import { amendmentFor } from "./misleading-lines";
import { type Setting, text } from "./setting";

/** The paths or the command that the agent was wrong to use. A plain word is too common in prose to look for. */
function wrongThings({ words: { detector, detail } }: Worded): string[] {
  if (detector === "wrong-path")
    return [text(detail.path), text(detail.missingPart)].filter(
      (path) => /[./]/.test(path) && !BUILT.test(path),
    );
  const isReplaced = detector === "recurring-failure" && detail.workedInstead && detail.kind !== "formatting";
  return isReplaced ? [text(detail.command)].filter((command) => command.includes(" ")) : [];
}

const factsOf = ({ path, line }: Line, instructionText: string): FindingDetail => ({
  instructionFile: path,
  instructionLine: line,
  instructionText: maskSecrets(instructionText),
});

/** Follows the item to the line that causes it. Null if no line does, and none did. */
export function byCause(worded: Worded, files: AgentText[], { texts, reword }: Setting): Worded | null {
  const { words } = worded;
  const { detail } = words;
  const things = wrongThings(worded);
  // A folder that exists today makes no line true that calls it missing.
  const missed = [things[0], things.length > 0 && text(detail.missingPart)];
  if (words.detector === "wrong-path" && missed.some((path) => path && existsIn(texts, path)))
    return { ...worded, covered: true };
  const logged = text(detail.instructionFile);
  const loggedNow = logged ? readInside(texts.folder, logged) : null;
  const searched = [...(loggedNow ? [{ path: loggedNow.realPath, text: loggedNow.text }] : []), ...files];
  const lineGiving = words.detector === "wrong-path" ? lineGivingPath : lineGivingCommand;
  const [line] = things.flatMap((wrong) => lineGiving(searched, wrong) ?? []);
  if (line) return reword((own) => ({ ...own, ...factsOf(line, shorten(line.text, 160)) }));
  if (loggedNow && things.length > 0) {
    const isStillThere = oneLine(loggedNow.text).includes(text(detail.instructionText).replace(/…$/, ""));
    return isStillThere ? worded : { ...worded, covered: true };
  }
  // No file of the repository names the path, and no session found what was meant.
  if (words.detector === "wrong-path" && things.length > 0 && !detail.workedInstead && !logged)
    return { ...worded, certainty: Math.min(worded.certainty, 0.55) };

  const amendment = words.detector === "recurring-failure" ? amendmentFor(texts, files, words) : undefined;
  if (!amendment) return null;
  const { path, line: number } = amendment.line;
  const block = generatedBlocks(files.find((file) => file.path === path)?.text.split("\n") ?? [])[number - 1];
  if (block) {
    const rule = maskSecrets(amendment.override);
    return {
      ...worded,
      words: {
        ...words,
        rule,
        title: amendment.title,
        why: `${words.why} ${amendment.cause} That line is in the generated block ${code(block)}, where an edit would be written over.`,
        action: `Add to ${path}, outside that block: “${rule}”`,
        detail: {
          ...detail,
          ...factsOf(amendment.line, amendment.line.text),
          change: "override-instruction",
        },
      },
    };
  }
  const replacement = maskSecrets(amendment.replacement);
  return {
    ...worded,
    words: {
      ...words,
      title: amendment.title,
      why: `${words.why} ${amendment.cause}`,
      action: `Change ${placeOf(amendment.line)} to: ${replacement.includes("`") ? `“${replacement.trim()}”` : code(replacement, 300)}`,
      detail: {
        ...detail,
        ...factsOf(amendment.line, amendment.line.text),
        change: "correct-instruction",
        ...(amendment.onlyAdds && { onlyAdds: true }),
        replacement,
      },
    },
  };
}
