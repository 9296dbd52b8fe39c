import { detectorById } from "@/lib/detectors";
import type { Waste } from "@/lib/detectors/finding";
import type { Group } from "./group-findings";
import type { SignatureTally, WindowData, WindowSession } from "./load-window";
import { MODEL_DETECTOR } from "./types";

/** The sessions that an item names, quotes and is worded from. */
export const MAX_NAMED = 25;
const MIN_WITNESSES = 2;

export interface CountedGroup extends Group {
  /** The detector with most findings; the model only where no detector has any. */
  detector: string;
  /** One finding for each witness, newest first. */
  witnesses: SignatureTally["findings"];
  people: number;
  occurrences: number;
  waste: Waste;
}

export function countWitnesses(sessions: WindowSession[]): number {
  return new Set(sessions.map(({ witnessId }) => witnessId)).size;
}

/** Null unless enough independent sessions show it. */
export function countGroup(data: WindowData, group: Group): CountedGroup | null {
  // Most groups are one signature that was seen once.
  if (group.signatures.length === 1 && data.signatures.get(group.signatures[0] ?? "")?.findings.length === 1)
    return null;
  const tallies = group.signatures.flatMap((signature) => data.signatures.get(signature) ?? []);
  const sum = (part: (tally: SignatureTally) => number): number =>
    tallies.reduce((total, tally) => total + part(tally), 0);
  if (sum(({ findings }) => findings.length) < MIN_WITNESSES) return null;

  const byModel = ({ detector }: SignatureTally): number => Number(detector === MODEL_DETECTOR);
  tallies.sort((a, b) => byModel(a) - byModel(b) || b.findings.length - a.findings.length);
  const detector = tallies[0]?.detector ?? MODEL_DETECTOR;
  const witnesses = new Map<string, SignatureTally["findings"][number]>();
  const people = new Set<string>();
  for (const { findings } of tallies)
    for (const finding of findings) {
      const { witnessId, ownerId, age } = finding.session;
      if (age > (witnesses.get(witnessId)?.session.age ?? -1)) witnesses.set(witnessId, finding);
      people.add(ownerId);
    }
  const needed = group.wording ? undefined : detectorById(detector)?.minSessions;
  if (witnesses.size < (needed ?? MIN_WITNESSES)) return null;

  return {
    ...group,
    detector,
    witnesses: [...witnesses.values()].sort((a, b) => a.session.age - b.session.age),
    people: people.size,
    occurrences: sum(({ occurrences }) => occurrences),
    waste: {
      nanos: sum(({ waste }) => waste.nanos),
      tokens: sum(({ waste }) => waste.tokens),
      turns: sum(({ waste }) => waste.turns),
    },
  };
}
