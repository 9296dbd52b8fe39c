// Several detectors can see one cause, and several problems can have one fix. Either way there is one item.
import { detectorById } from "@/lib/detectors";
import { groupBy } from "@/lib/platform/utils/collections";
import { withOthersTold } from "./item-text";
import type { Item } from "./types";

const MOSTLY = 0.6;

type Echo = Pick<
  Item,
  "detector" | "evidence" | "waste" | "sessionCount" | "detail" | "why" | "setAside" | "severity"
>;

const resultOf = ({ detector, detail }: Echo): string | undefined =>
  detectorById(detector)?.asResult?.(detail);

/** Of two items in as many sessions, a person's own words say more than the name of a usual step, and a block more than a line. */
const breadthOf = ({ sessionCount, detail }: Echo): number =>
  sessionCount - (detail.step || detail.phrase ? 0.5 : detail.lines ? 0 : 0.25);

/** Leaves out an item whose events are also the evidence of a better one, which takes over its turns. */
export function withoutEchoes<T extends Echo>(items: T[]): T[] {
  const places = ({ evidence }: T): string[] =>
    evidence.map(({ sessionId, eventKey }) => `${sessionId} ${eventKey}`);
  const heirOf = (item: T): T | undefined => {
    const { yieldsTo, overlaps = [] } = detectorById(item.detector) ?? {};
    const own = places(item);
    const shareIn = (other: T): number =>
      own.filter((place) => places(other).includes(place)).length / own.length;
    const sharesEachSession = (other: T): boolean =>
      item.evidence.every(({ sessionId }) =>
        places(other).some((place) => place.startsWith(`${sessionId} `) && own.includes(place)),
      );
    const sharesPath = ({ detail }: T): boolean =>
      [item.detail.targets].flat().some((path) => path === detail.name || path === `${detail.name}/`);
    const isCause = (other: T): boolean =>
      other.detector === "recurring-failure" &&
      other.setAside === null &&
      (other.detail.kind === "ignored" ? sharesPath(other) : sharesEachSession(other));
    const isBlamed = (name: unknown): boolean =>
      !!name &&
      item.evidence.filter(({ quote }) => quote.includes(String(name))).length >= own.length * MOSTLY;
    if (item.detail.noReason)
      return items.find(({ detail, setAside }) => detail.kind === "no-reason" && setAside === null);
    if (resultOf(item)) return items.find(isCause);
    // Where the failure that the agent explains away is known, its own item says more.
    if (item.detector === "explained-away" && item.detail.kind !== "language-server")
      return items.find(
        ({ detail, setAside, evidence }) =>
          (/^(?:stray-tests|inherited)$/.test(String(detail.kind)) ||
            (detail.kind === "environment" && isBlamed(detail.name))) &&
          setAside === null &&
          evidence.some(({ sessionId }) => own.some((place) => place.startsWith(`${sessionId} `))),
      );
    return items.find((other) =>
      other.detector === yieldsTo
        ? shareIn(other) === 1
        : overlaps.includes(other.detector) && breadthOf(other) > breadthOf(item) && shareIn(other) >= MOSTLY,
    );
  };
  const heirs = items.map(heirOf);
  return items.flatMap((item, index) => {
    if (heirs[index]) return [];
    const echoes = items.filter((_, echo) => heirs[echo] === item);
    const turns = echoes.reduce((sum, { waste }) => sum + waste.turns, item.waste.turns);
    const why = [item.why, ...echoes.flatMap((echo) => resultOf(echo) ?? [])].join(" ");
    // A cause is as grave as what it has led to. While it recurs, so can the skipping of hooks, however long ago that was.
    const isGrave = echoes.some(
      (echo) =>
        resultOf(echo) &&
        (echo.severity === "high" || (echo.detail.kind === "git-hooks" && item.sessionCount >= 3)),
    );
    return { ...item, why, severity: isGrave ? "high" : item.severity, waste: { ...item.waste, turns } };
  });
}

type Corrected = Echo & Pick<Item, "pattern">;

function fixOf({ detail, setAside }: Corrected): string | undefined {
  if (setAside === "covered") return undefined;
  if (detail.replacement) return `${detail.instructionFile} ${detail.replacement}`;
  if (detail.askedBy && !setAside) return `defaults of ${detail.askedBy}`;
  // Both lines tell the agent not to rely on where its shell is.
  const isOfFolder =
    detail.kind === "left-folder" || (detail.kind === "wrong-folder" && detail.workedInstead);
  if (isOfFolder && !setAside) return "folder";
  // Seeing a pull request through its review includes its checks.
  return !setAside && (detail.step === "address-review-feedback" || detail.check === "ci")
    ? "review"
    : undefined;
}

/** The fix of its twin holds its own, and more. */
const isNarrower = ({ detail }: Corrected): boolean => detail.check === "ci" || detail.kind === "left-folder";

export const isImport = ({ detail }: Pick<Item, "detail">): boolean =>
  String(detail.replacement).includes("@AGENTS.md");

/** Items that one and the same fix cures are told in the widest of them. */
export function withoutTwins<T extends Corrected>(items: T[]): T[] {
  const byFix = groupBy(
    items.toSorted(
      (a, b) =>
        Number(a.setAside !== null) - Number(b.setAside !== null) ||
        Number(isNarrower(a)) - Number(isNarrower(b)) ||
        b.sessionCount - a.sessionCount,
    ),
    fixOf,
  );
  return items.flatMap((item) => {
    const [widest = item, ...others] = byFix.get(fixOf(item) ?? "") ?? [];
    if (widest !== item) return [];
    // Their quotes stay out, since they do not show what this item counts.
    const told = others.filter(
      ({ setAside, sessionCount }) => sessionCount > 2 && (!setAside || setAside === item.setAside),
    );
    if (told.length === 0) return item;
    return {
      ...item,
      why: withOthersTold(item, told),
      // Until the agent loads the project's instructions, no other line in them can help.
      ...(isImport(item) && { detail: { ...item.detail, curesSeveral: true } }),
    };
  });
}
