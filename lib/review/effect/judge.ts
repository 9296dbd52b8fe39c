import { withoutWorstDays } from "./baseline";
import { differenceInterval } from "./interval";
import {
  daysIn,
  leadingPart,
  meanOf,
  type Interval,
  type Measure,
  type Observation,
  type SampleSize,
} from "./observation";

export const VERDICTS = ["too-early", "helped", "no-clear-change", "worse"] as const;
export type Verdict = (typeof VERDICTS)[number];

interface PlannedLook extends SampleSize {
  confidence: number;
  z: number;
  /** An early look can only find a change; finding none means that it is too early. */
  early: boolean;
}

/** The chances of a false "helped" at each look add up to 4.75%. */
const LOOKS: readonly PlannedLook[] = [
  { sessions: 10, days: 3, confidence: 0.995, z: 2.807, early: true },
  { sessions: 20, days: 4, confidence: 0.99, z: 2.576, early: true },
  { sessions: 30, days: 5, confidence: 0.96, z: 2.054, early: false },
  { sessions: 60, days: 8, confidence: 0.98, z: 2.326, early: false },
  { sessions: 120, days: 12, confidence: 0.98, z: 2.326, early: false },
];

export interface Look {
  verdict: Verdict;
  interval: Interval;
  confidence: number;
  /** How many of the sessions after the fix it judged. */
  sessions: number;
}

export interface Judgement {
  verdict: Verdict;
  /** For `after - before`. Until the first look, every difference that is possible. */
  interval: Interval;
  /** The looks taken so far. The last one gives the verdict. */
  looks: Look[];
  /** What the next look still lacks; null after the last, or when no later session can help. */
  needs: SampleSize | null;
  hasBaseline: boolean;
}

/** Both samples are in order of time. Sessions that arrive between two looks change nothing. */
export function judge(
  measure: Measure,
  before: readonly Observation[],
  after: readonly Observation[],
): Judgement {
  const modest = withoutWorstDays(before);
  const hasBaseline = modest.length > 0 && daysIn(before) > 1;
  const looks: Look[] = [];
  let needs: SampleSize | null = null;

  for (const plan of hasBaseline ? LOOKS : []) {
    const judged = leadingPart(after, plan);
    if (!judged) {
      needs = shortfall(after, plan);
      break;
    }
    // Setting the worst days aside must make "helped" harder without making "worse" easier.
    const [low, plainHigh] = differenceInterval(measure, before, judged, plan.z);
    const high = Math.max(plainHigh, differenceInterval(measure, modest, judged, plan.z)[1]);
    const undecided = plan.early ? "too-early" : "no-clear-change";
    const verdict = high < 0 ? "helped" : low > 0 ? "worse" : undecided;
    looks.push({ verdict, interval: [low, high], confidence: plan.confidence, sessions: judged.length });
  }

  const latest = looks.at(-1);
  const reach = measure === "share" ? 1 : Math.max(meanOf(before), meanOf(after));
  return {
    verdict: latest?.verdict ?? "too-early",
    interval: latest?.interval ?? [0 - reach, reach],
    looks,
    needs,
    hasBaseline,
  };
}

function shortfall(sample: readonly Observation[], size: SampleSize): SampleSize {
  const days = Math.max(0, size.days - daysIn(sample));
  return { sessions: Math.max(days, size.sessions - sample.length), days };
}
