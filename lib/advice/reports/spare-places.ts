import { compareItems, TOP_ITEMS } from "./ranking";
import type { Item } from "./types";

/** It has cost people turns, or it is sure and in a fair part of the sessions. With only two, its fix must be known. */
function isNextBest(item: Item): boolean {
  const { setAside, category, severity, sessionCount, waste, rule, detail, detector } = item;
  if (category === "cost") return false;
  // People may well do these on purpose.
  if (detail.endings || detail.lines || detail.mayBeMeant) return false;
  // The turns are certain, also where the best fix is not.
  const isReported = detector === "reported-failure" && sessionCount * 20 >= item.sessionTotal;
  if (setAside === "uncertain") return waste.turns >= (isReported ? 2 : 5);
  if (setAside !== "rare") return false;
  // These tell something only by their number.
  if (detail.phrase || detail.kind === "tool") return false;
  if (/^(?:formatting|tabs)$/.test(String(detail.kind)) && !detail.blocksCommit) return false;
  if (detector === "repeated-request" && waste.turns === 0) return false;
  if (sessionCount < 3) return severity === "medium" && rule !== null;
  return severity === "medium" || waste.turns >= 3;
}

/** The first five take the best of the rest where they have room, or hold only something slighter. */
export function fillSparePlaces(items: Item[]): Item[] {
  const isFirm = ({ setAside, severity }: Item): boolean => !setAside && severity !== "low";
  const room = Math.max(TOP_ITEMS - items.filter(isFirm).length, 0);
  const best = items
    .filter((item) => (item.setAside ? isNextBest(item) : !isFirm(item)))
    .map((item) => ({ ...item, setAside: null }))
    .sort(compareItems)
    .slice(0, room);
  return items.map((item) => best.find(({ id }) => id === item.id) ?? item);
}
