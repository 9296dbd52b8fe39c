import { truncate } from "@/lib/core/format";
import { detectorById } from "@/lib/detectors";
import type { Examination, Finding, FindingDetail } from "@/lib/detectors/finding";
import { shownTexts } from "@/lib/detectors/shown-texts";
import { contentWords } from "@/lib/detectors/text/content-words";
import { MAX_DETAIL_LINES, MAX_FINDINGS, MAX_QUOTE_CHARS } from "@/lib/push/wire/limits";

const short = (text: string): string => truncate(text, MAX_QUOTE_CHARS);

function shortValue(value: FindingDetail[string]): FindingDetail[string] {
  if (typeof value === "string") return value.split("\n", MAX_DETAIL_LINES).map(short).join("\n");
  return Array.isArray(value) ? value.map(short) : value;
}

/** A signature that is compared by its words takes them from a whole prompt, also from beyond the quote. */
function withShownWordsOnly(finding: Finding): Finding[] {
  const { detector, signature } = finding;
  if (!detectorById(detector)?.keyedByTypedWords) return [finding];
  const texts = shownTexts(finding);
  const stems = new Set(texts.flatMap(contentWords));
  const shown = texts.join("\n").toLowerCase();
  const words = signature
    .slice(detector.length + 1)
    .split(" ")
    .filter((word) => {
      const spellings = [word, word.replaceAll("-", " ")].map((spelling) => spelling.toLowerCase());
      return stems.has(word) || spellings.some((one) => shown.includes(one)) || word === "because";
    });
  return words.length > 0 ? [{ ...finding, signature: `${detector}:${words.join(" ")}` }] : [];
}

/** What may leave of a session whose transcript stays here. */
export function shareableFindings({ findings, detectorVersions, exposures }: Examination): Examination {
  const shareable = findings.slice(0, MAX_FINDINGS).flatMap((finding) =>
    withShownWordsOnly({
      ...finding,
      evidence: finding.evidence.map((cited) => ({ ...cited, quote: cited.quote.slice(0, MAX_QUOTE_CHARS) })),
      detail: Object.fromEntries(
        Object.entries(finding.detail).map(([name, value]) => [name, shortValue(value)]),
      ),
    }),
  );
  return { findings: shareable, detectorVersions, exposures: exposures.map(short) };
}
