import { isImport } from "@/lib/advice/reports/one-cause";
import type { Item } from "@/lib/advice/reports/types";
import { oneLine } from "@/lib/platform/utils/text";
import { BROKEN_RULE, STALE_RULE } from "./kinds";

type Facts = Pick<Item, "detector" | "detail" | "setAside">;

/**
 * Leaves out the rule items whose line another item corrects. That one has the failures as evidence, and a
 * line that makes commands fail is not to be enforced.
 */
export function withoutTraced<T extends Facts>(ruleItems: T[], others: Facts[]): T[] {
  return ruleItems.filter(({ detector, detail }) => {
    const open = others.filter(({ setAside }) => !setAside);
    if (detail.unloadedFile) return !open.some(isImport);
    if (detail.longFile) return !open.some((one) => one.detail.longFile === detail.longFile);
    const traced = open.filter((one) => one.detail.instructionFile === detail.ruleFile);
    const lines = traced.flatMap(({ detail: { instructionText } }) =>
      instructionText ? oneLine(String(instructionText)) : [],
    );
    const isTraced = (text: unknown): boolean => lines.some((line) => line.includes(oneLine(String(text))));
    if (detector === BROKEN_RULE) return !isTraced(detail.ruleText);
    return detector !== STALE_RULE || ![detail.references].flat().every(isTraced);
  });
}
