import type { Waste } from "@/lib/detectors/finding";
import { GRAVE } from "@/lib/detectors/safeguards/bypass";
import { nanosToUsd } from "@/lib/platform/pricing/requests";
import type { Worded } from "./wording";

/** So many later sessions must go by without a pattern before their silence tells anything. */
export const MIN_QUIET_SESSIONS = 5;

export interface Reach {
  /** Independent sessions that show it, and in the window. */
  sessions: number;
  total: number;
  waste: Waste;
  stopped: boolean;
  /** Later sessions that could have shown it, and did not. */
  quiet?: number;
}

/** What a problem puts at stake, with how much that counts in its weight. */
export const STAKES = {
  /** A grave event, or an order that a person gave for good. Once is enough. */
  grave: 4,
  /** A person had to step in, or the repository itself misleads or holds up the work. */
  people: 2,
  /** Nobody loses a turn: the agent gets past it by itself, or people ask for it in passing. */
  agent: 1,
  /** The work gets done, at a higher price. */
  money: 0.5,
  /** It was grave, but happened once, and many sessions have gone by without it. */
  past: 0.25,
  /** The agent gets past it at once, for cents. */
  slip: 0.25,
  /** People may well do it on purpose. */
  choice: 0.25,
};
export type Stake = keyof typeof STAKES;

const TYPED = /^(?:repeated-(?:request|correction|denial)|reported-failure)$/;
const MENDED = /^(?:recurring-failure|wrong-path)$/;
const SLIP = { usd: 1, sessions: 8, share: 0.25 };
/** In so many sessions, even a slip adds up. */
const MANY = { sessions: 10, share: 0.2 };

export function stakeOf({ words, weighs }: Worded, { sessions, total, waste, quiet = 0 }: Reach): Stake {
  const { detector, detail } = words;
  if (weighs === "choice" || detail.mayBeMeant) return "choice";
  const isGrave = detector === "bypassed-safeguard" && GRAVE.has(String(detail.kind)) && weighs !== "light";
  if (weighs === "order" || isGrave) return sessions === 1 && quiet >= MIN_QUIET_SESSIONS ? "past" : "grave";
  // A step that is asked for in passing costs little, unless the instructions ask for it already.
  const isTyped = TYPED.test(detector) && (weighs !== "light" || detail.heldBy !== undefined);
  const holdsUp = detail.blocksCommit || detail.blocksCheck;
  const misleads = detail.instructionFile && !detail.onlyAdds;
  if (waste.turns > 0 || isTyped || misleads || holdsUp) return "people";
  // A hook that lets the same call through at the next try only holds up the work.
  if (detector === "hook-block" && detail.hook) return "people";
  if (words.category === "cost") return "money";
  if (sessions >= MANY.sessions && sessions / total >= MANY.share) return "agent";
  const isSmall =
    nanosToUsd(waste.nanos) < SLIP.usd && sessions < SLIP.sessions && sessions / total < SLIP.share;
  return MENDED.test(detector) && weighs !== "heavy" && (weighs === "light" || isSmall) ? "slip" : "agent";
}
