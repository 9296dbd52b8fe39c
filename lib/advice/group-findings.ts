import { DETECTORS } from "@/lib/detectors";
import { type KnownItem, splitSignature } from "./item-identity";
import type { SignatureTally, WindowData } from "./load-window";
import type { ModelWording } from "./wording";

/** Comparing texts is the one step that grows faster than the data, so each detector offers this many. */
export const MAX_CLUSTERED = 3000;

/** Signatures that mean the same thing. */
export interface Group {
  signatures: string[];
  /** A model's words for it, in place of the detector's. */
  wording?: ModelWording;
}

const newestOf = ({ findings }: SignatureTally): number =>
  findings.reduce((age, { session }) => Math.min(age, session.age), Infinity);

function clustersOf(data: WindowData, known: KnownItem[]): string[][] {
  const tallies = [...data.signatures.values()];
  return DETECTORS.flatMap(({ id, cluster }) => {
    if (!cluster) return [];
    const present = tallies
      .filter(({ detector }) => detector === id)
      .map((tally) => ({ signature: tally.signature, count: tally.findings.length, age: newestOf(tally) }))
      .sort((a, b) => b.count - a.count || a.age - b.age || (a.signature < b.signature ? -1 : 1))
      .slice(0, MAX_CLUSTERED);
    // An item's own signatures lead, also those outside the window, so that new wordings find it.
    const owned = known.flatMap(({ signatures }) =>
      signatures.filter((signature) => signature.startsWith(`${id}:`)),
    );
    const keys = [...new Set([...owned, ...present.map(({ signature }) => signature)])].map(
      (signature) => splitSignature(signature).key,
    );
    return cluster(keys).map((group) => group.map((key) => `${id}:${key}`));
  });
}

/** Joins the lists that share a member. */
export function joinOverlapping(lists: string[][]): string[][] {
  const setOf = new Map<string, string[]>();
  for (const list of lists) {
    const joined = list.map((member) => setOf.get(member)).find(Boolean) ?? [];
    for (const member of list) {
      const other = setOf.get(member);
      if (other === joined) continue;
      for (const moved of other ?? [member]) {
        joined.push(moved);
        setOf.set(moved, joined);
      }
    }
  }
  return [...new Set(setOf.values())];
}

/** Groups a window's signatures: those that one item already owns, and those that a detector finds alike. */
export function groupFindings(data: WindowData, known: KnownItem[]): Group[] {
  const alone = [...data.signatures.keys()].map((signature) => [signature]);
  return joinOverlapping([...known.map(({ signatures }) => signatures), ...clustersOf(data, known), ...alone])
    .filter((signatures) => signatures.some((signature) => data.signatures.has(signature)))
    .map((signatures) => ({ signatures }));
}
