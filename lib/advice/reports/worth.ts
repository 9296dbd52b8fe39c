import { detectorById } from "@/lib/detectors";
import { estimateTokens } from "@/lib/platform/utils/tokens";
import { splitSignature } from "./item-identity";
import { isPlainlyMissing, shareOf, type Spending } from "./ranking";
import type { Reach } from "./stake";
import type { AsideReason, Item } from "./types";
import type { Worded } from "./wording";

const SURE = 0.6;
/** Advice that only saves money must save this share of the bill. */
const MIN_SHARE_OF_BILL = 0.05;

/** Whether one session is enough for this signature. */
export function countsOnce(signature: string): boolean {
  const { detector, key } = splitSignature(signature);
  return detectorById(detector)?.countsOnce?.(key) === true;
}

/** How a person runs their client, which no change to a repository mends. */
export function isHabit({ detector, fixOwner }: Pick<Item, "detector" | "fixOwner">): boolean {
  return detector !== "opening-context" && fixOwner === "person" && detectorById(detector)?.generic === true;
}

/** A person's turn or a wrong instruction weighs more than a request that the agent wastes by itself. */
function isFrequent({ words, weighs }: Worded, { sessions, total, waste }: Reach): boolean {
  const share = sessions / total;
  if (weighs === "choice") return share >= 0.25;
  if (words.detail.instructionFile || words.category === "workflow") return sessions >= 3 || share >= 0.02;
  if (weighs === "heavy") return sessions >= 4 || share >= 0.05;
  if (weighs === "light")
    return share >= 0.25 || (sessions >= 5 && share >= 0.15) || (sessions >= 8 && share >= 0.1);
  // A command spares some typing and no turn, since somebody has to start it.
  if (words.category === "skills")
    return sessions >= 5 || waste.turns >= 4 || share >= (waste.turns > 0 ? 0.05 : 0.15);
  if (waste.turns > 0 || words.detector === "reported-failure") return true;
  return sessions >= 8 || share >= (sessions >= 3 ? 0.05 : 0.15);
}

/** A line of instruction is paid for by every request, also where the problem would not have come up. */
function costsMoreThanItSaves({ words, weighs }: Worded, { waste }: Reach, requests: number): boolean {
  // What keeps a check or a tool from running costs more than its tokens.
  if (weighs === "heavy") return false;
  if (!words.rule || words.detail.instructionFile || waste.turns > 0 || waste.tokens === 0) return false;
  return estimateTokens(words.rule) * requests > waste.tokens;
}

/** Null for an item that is particular to the project, still happens, and is worth more than its fix costs. */
export function reasonToSetAside(
  worded: Worded,
  reach: Reach,
  spent: Spending & { requests: number },
  signatures: string[],
): AsideReason | null {
  const { words, certainty } = worded;
  const { sessions, total, waste, stopped } = reach;
  if (isHabit(words)) return "habit";
  if (stopped) return "stopped";
  if (worded.covered) return "covered";
  // Typing "commit" is how many people look at the work first.
  if (words.detail.endings) return "uncertain";
  // A model has weighed what it worded, and one grave event needs no second.
  if (worded.severity || worded.weighs === "order") return null;
  if (words.detector === "repeated-correction" && sessions === 1) return "rare";
  if (signatures.some(countsOnce) && !words.detail.mayBeMeant) return null;
  if (isPlainlyMissing(words, sessions, total)) return null;
  const isWidespread = sessions >= 5 && sessions / total >= 0.15;
  if (certainty < 0.5 || (certainty < SURE && !isWidespread)) return "uncertain";
  if (!isFrequent(worded, reach)) return "rare";
  const onlySavesMoney = words.category === "cost" || detectorById(words.detector)?.generic;
  if (onlySavesMoney && shareOf(waste, spent) < MIN_SHARE_OF_BILL) return "cheap";
  return costsMoreThanItSaves(worded, reach, spent.requests) ? "cheap" : null;
}
