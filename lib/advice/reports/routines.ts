// Lines that belong to one routine are one change to the instructions, and so one item.
import { sentences } from "@/lib/detectors/text/content-words";
import { code, listed, quoted } from "@/lib/detectors/text/phrases";
import { groupBy, sum } from "@/lib/platform/utils/collections";
import { compareText } from "@/lib/platform/utils/text";
import type { ItemFix } from "./item-wording";
import { compareItems } from "./ranking";
import type { Item } from "./types";

/** A title with more parts is not read to its end. */
const MAX_PARTS = 3;

interface Routine {
  title(parts: string): string;
  /** How the title names this item, if it is a part of the routine. */
  partOf(item: Item): string | undefined;
}

const BRANCH_STEPS: Record<string, string | undefined> = {
  "start-from-the-latest": "fetch first",
  "work-in-a-worktree": "start a worktree",
  "work-on-a-branch": "start a branch",
  "use-the-template": "use the pull request template",
  "update-the-pull-request": "keep its pull request's description current",
};

const LAST_STEPS: Record<string, string | undefined> = {
  "add-tests": "add tests",
  "run-the-checks": "run the checks",
  "review-the-change": "review its change",
  "review-again": "repeat the review until nothing is left",
  "push-the-work": "push its fixes",
  ci: "see CI pass",
};

const stepOf = ({ detail }: Item): string => String(detail.step ?? detail.check);

const STEP_ORDER = Object.keys({ ...BRANCH_STEPS, ...LAST_STEPS });

const ROUTINES: Routine[] = [
  {
    title: (parts) => `Have the agent ${parts} without being told`,
    partOf: (item) => BRANCH_STEPS[stepOf(item)],
  },
  {
    title: (parts) => `Before it hands over, have the agent ${parts}`,
    partOf: (item) => LAST_STEPS[stepOf(item)],
  },
  {
    title: (parts) => `Have the agent run ${parts} before it pushes`,
    partOf: ({ detail: { check, command } }) =>
      check === "generated" || check === "only-in-ci" ? code(String(command), 45) : undefined,
  },
  {
    title: (parts) => `Write down the standing orders ${parts}`,
    partOf: ({ detail, rule }) => (detail.isOrder && rule ? quoted(rule.replace(/\.$/, ""), 50) : undefined),
  },
];

/** Its whole fix is a line that the instructions lack, and that can be drafted. */
const addsLine = ({ rule, detail }: Item): boolean =>
  rule !== null && !detail.change && !detail.doubt && !detail.heldBy && !detail.opposedBy;

/** One rule for each part, less a sentence that an earlier one has, as when two name the same gate. */
function rulesOf(parts: Item[]): string[] {
  const told = new Set<string>();
  return parts.flatMap(({ rule }) => {
    const fresh = sentences(rule ?? "").filter((sentence) => !told.has(sentence) && told.add(sentence));
    return fresh.length > 0 ? fresh.join(" ") : [];
  });
}

function joined(routine: Routine, lead: Item, others: Item[]): Item {
  const parts = [lead, ...others].sort(
    (a, b) => STEP_ORDER.indexOf(stepOf(a)) - STEP_ORDER.indexOf(stepOf(b)),
  );
  const rules = rulesOf(parts);
  const longest = Math.max(...parts.map(({ evidence }) => evidence.length));
  // The parts take turns, so that the first few quotes show each of them. One prompt may ask for two.
  const quotes = Array.from({ length: longest }, (_, turn) =>
    parts.flatMap(({ evidence }) => evidence[turn] ?? []),
  ).flat();
  const sessions = new Map(parts.flatMap((part) => part.sessions).map((session) => [session.id, session]));
  return {
    ...lead,
    title: routine.title(listed(parts.flatMap((part) => routine.partOf(part) ?? []))),
    why: `${lead.why} Besides that: ${others.map(({ pattern }) => pattern).join(" ")}`,
    rule: rules.join("\n"),
    action: lead.action.replace(`“${lead.rule}”`, () => rules.map((rule) => `“${rule}”`).join(" ")),
    evidence: [...new Map(quotes.map((one) => [`${one.sessionId} ${one.eventKey}`, one])).values()],
    // Deleting a session finds its words by this list.
    sessions: [...sessions.values()].sort((a, b) => compareText(b.startedAt, a.startedAt)),
    severity: parts.toSorted(compareItems)[0]?.severity ?? lead.severity,
    weight: Number(sum(parts.map(({ weight }) => weight)).toFixed(4)),
  };
}

/**
 * Tells the parts of one routine in a single item. The others keep their ids, quotes and drafts, and are set
 * aside. An item with a fix of its own is no part of another, and one that is fixed takes no more parts.
 */
export function withRoutines(items: Item[], fixes: ReadonlyMap<string, ItemFix>): Item[] {
  const open = items.filter((item) => !item.setAside && addsLine(item) && !fixes.get(item.id)?.fixedAt);
  const changed = new Map<string, Item>();
  for (const routine of ROUTINES) {
    const parts = open
      .filter((item) => routine.partOf(item))
      .sort((a, b) => Number(fixes.has(b.id)) - Number(fixes.has(a.id)) || b.weight - a.weight);
    for (const [lead, ...rest] of groupBy(parts, ({ fixOwner }) => fixOwner).values()) {
      const others = rest.filter(({ id }) => !fixes.has(id)).slice(0, MAX_PARTS - 1);
      if (!lead || others.length === 0) continue;
      changed.set(lead.id, joined(routine, lead, others));
      for (const other of others) changed.set(other.id, { ...other, setAside: "joined" });
    }
  }
  return items.map((item) => changed.get(item.id) ?? item);
}
