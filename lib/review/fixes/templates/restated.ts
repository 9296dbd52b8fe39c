import { sentences } from "@/lib/detectors/text/content-words";
import { FOLLOW_UPS } from "@/lib/detectors/text/follow-ups";
import { matchRule } from "@/lib/detectors/text/match-rule";
import { oneLine } from "@/lib/platform/utils/text";
import { findLine, mentions } from "../find-rule";
import type { SeenFile } from "../instruction-files";

/** Such a sentence means nothing without the one before it. */
const LEANS = /^(?:It|That|This|They|These|Those|Then|Otherwise|Instead|If (?:not|so|it)|Keep to|Use the)\b/;
const POINTS_TO = /^(?:Keep to|It is) `([^`]+)`\.$/;

function isRestated(sentence: string, files: SeenFile[]): boolean {
  const said = FOLLOW_UPS.find(({ rule }) => rule?.("") === sentence)?.said;
  const path = POINTS_TO.exec(sentence)?.[1] ?? "";
  return (
    files.some(({ text }) => oneLine(text).includes(sentence)) ||
    findLine(files, (line) => said?.test(line) === true || mentions(line, path)) !== null ||
    matchRule(files, sentence)?.relation === "same"
  );
}

function freshPart(rule: string, files: SeenFile[]): string {
  let isDropped = false;
  const parts = sentences(rule);
  const kept = parts.filter((sentence) => {
    const isSaid = isRestated(sentence, files);
    if (LEANS.test(sentence)) return !isSaid && !isDropped;
    isDropped = isSaid;
    return !isSaid;
  });
  return kept.length === parts.length ? rule : kept.join(" ");
}

/** A rule's lines without the sentences that the files say already, nor those that only continue them. */
export function withoutRestated(rule: string, files: SeenFile[]): string {
  return rule
    .split("\n")
    .map((line) => freshPart(line, files))
    .filter(Boolean)
    .join("\n");
}
