import { expect, it } from "vitest";
import { asRule } from "@/lib/detectors/text/as-rule";
import { correctionIn } from "@/lib/detectors/text/corrections";

it.each([
  "pnpm, not npm",
  "quit adding try/except everywhere",
  "remove the co-authored-by line, I've asked before",
  "you're editing the generated file again",
  "用 pnpm，不是 npm",
  "记得跑一下迁移",
  "не используй npm, у нас pnpm",
])("takes “%s” for a correction", (text) => expect(correctionIn(text, false)).toBe(text));

it.each([
  "Stop the dev server",
  "wait for the build then deploy",
  "No errors now, add the footer",
  "the button doesn't work and never shows the modal",
  "when the theme changes, not everything updates",
  "要不要加个缓存",
])("takes “%s” for none", (text) => expect(correctionIn(text, false)).toBeUndefined());

it.each([
  ["can you not add comments to every line", "Do not add comments to every line."],
  ["For the third time: no default exports", "No default exports."],
  ["you're editing the generated file again", undefined],
])("words “%s” as a rule where it can", (text, rule) => expect(asRule(text)).toBe(rule));
