import { noting, type Worded } from "@/lib/advice/reports/wording";
import type { FindingDetail } from "@/lib/detectors/finding";
import { isAbsolute } from "@/lib/detectors/text/paths";
import { code } from "@/lib/detectors/text/phrases";
import { type AgentTexts, existsIn } from "./agent-texts";

/** Words an item again, from findings whose facts are changed. */
export type Reword = (change: (detail: FindingDetail) => FindingDetail) => Worded | null;

const UNSURE = 0.4;
/** A program without an extension may be built, and so be absent from a fresh checkout. */
const OWN_SCRIPT = /^\.\/((?:(?:scripts?|bin|tools)\/)?[\w-]+\.\w+)(?: |$)/;

/** The file that an item's fix is about. */
function subjectOf({ words: { detector, detail } }: Worded): unknown {
  if (detector === "wrong-path") return detail.workedInstead;
  if (detector === "re-reading") return detail.path;
  if (detector === "huge-output") return detail.kind === "file" && detail.subject;
  if (detail.kind === "too-large") return [detail.files].flat()[0];
  return OWN_SCRIPT.exec(String(detail.workedInstead || detail.workedAfter))?.[1];
}

/** Sessions also work on branches that were never merged, and on files that have gone since. */
export function withoutAbsentFiles(worded: Worded, texts: AgentTexts, reword: Reword): Worded {
  const isAbsent = (path: unknown): boolean =>
    typeof path === "string" && /^[^\s…~]+$/.test(path) && !isAbsolute(path) && !existsIn(texts, path);
  const { words } = worded;
  if (words.detail.step || words.detector === "unchecked-edits")
    return (
      reword((detail) =>
        Array.isArray(detail.files)
          ? { ...detail, files: detail.files.filter((path) => !isAbsent(path)) }
          : detail,
      ) ?? worded
    );
  const subject = subjectOf(worded);
  if (!isAbsent(subject)) return worded;
  const noted = noting(worded, `The checkout has no ${code(String(subject))} now.`);
  return { ...noted, certainty: Math.min(worded.certainty, UNSURE) };
}
