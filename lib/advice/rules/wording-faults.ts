import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { groupBy } from "@/lib/platform/utils/collections";
import { plural } from "@/lib/platform/utils/format";
import type { LoadedRule } from "@/lib/repository/rules/store/load-rules";
import { governedFolder } from "@/lib/repository/rules/text/loaded-files";
import {
  commonFields,
  type Draft,
  factsOf,
  familiesIn,
  placeOf,
  quoteRule,
  type RuledSession,
} from "./draft";
import { CONFLICTING_RULES, STALE_RULE } from "./kinds";

const MAX_LISTED = 4;

/** The sessions that loaded the rules' files. Only those are misled. */
function reachOf(
  rules: [LoadedRule, ...LoadedRule[]],
  sessions: RuledSession[],
  since = 0,
): ReturnType<typeof commonFields> & Pick<Draft, "frequency" | "sessionTotal" | "category"> {
  const loading = sessions.filter(
    ({ files, startedAt }) => startedAt.getTime() >= since && rules.every(({ file }) => files.includes(file)),
  );
  const shown = familiesIn(loading);
  return {
    ...commonFields(rules[0], loading),
    category: "context",
    sessionTotal: familiesIn(sessions),
    frequency: shown > 0 ? `a file that ${plural(shown, "session")} loaded` : "an instruction file",
    lastSeenAt: (loading[0] ?? sessions[0])?.startedAt.toISOString() ?? new Date(0).toISOString(),
  };
}

/** One item for each file, since one edit mends all of its references. */
export function staleRuleItems(rules: LoadedRule[], sessions: RuledSession[]): Draft[] {
  const byFile = groupBy(rules, ({ stale, file }) => (stale.length > 0 ? file : undefined));
  const items = [...byFile].flatMap(([file, [first, ...others]]): Draft | [] => {
    if (!first) return [];
    const own = [first, ...others];
    const all = own.flatMap(({ stale, line }) => stale.map((one) => ({ ...one, line })));
    const faults = [...groupBy(all, ({ reference }) => reference).values()].flatMap((same) =>
      same.slice(0, 1),
    );
    const isProven = faults.some(({ removedBy }) => removedBy);
    const more = faults.length > 1 ? ` and ${plural(faults.length - 1, "more thing")}` : "";
    const named = `\`${maskSecrets(faults[0]?.reference ?? "")}\`${more}`;
    const listed = faults
      .slice(0, MAX_LISTED)
      .map(({ line, message }) => `Line ${line}: ${maskSecrets(message)}`);
    // Sessions from before the first removal were told the truth.
    const since = Math.min(...faults.map(({ removedBy }) => (removedBy ? Date.parse(removedBy.at) : 0)));
    const isLoaded = sessions.some(({ files }) => files.includes(file));
    return {
      ...reachOf([first], sessions, since),
      detector: STALE_RULE,
      signatures: [`${STALE_RULE}:${file}`],
      severity: isProven && isLoaded ? "medium" : "low",
      title: `\`${file}\` names ${named}, which the repository does not have`,
      why: `${listed.join(" ")} An agent that follows the file looks for what is not there.`,
      action: `Correct or remove the stale ${faults.length > 1 ? "references" : "reference"} in \`${file}\`.`,
      pattern: `\`${file}\` has ${plural(faults.length, "stale reference")}.`,
      occurrences: faults.length,
      weight: Number((2 * Math.log2(1 + faults.length) + (isProven ? 2 : 0)).toFixed(4)),
      detail: {
        ruleFile: file,
        ruleIds: own.map(({ id }) => id),
        references: faults.map(({ reference }) => maskSecrets(reference)),
      },
    };
  });
  return withoutCopies(items);
}

/** A draft mends a reference in all of the root's files, so a file with no other fault needs no item of its own. */
function withoutCopies(items: Draft[]): Draft[] {
  const referencesOf = ({ detail }: Draft): unknown[] => [detail.references].flat();
  const atRoot = items
    .filter(({ detail, fixOwner }) => fixOwner === "team" && governedFolder(String(detail.ruleFile)) === "")
    .sort((a, b) => b.occurrences - a.occurrences || b.sessionCount - a.sessionCount);
  const isCopy = (item: Draft, place: number): boolean =>
    atRoot
      .slice(0, place)
      .some(
        (other) =>
          other.sessionCount >= item.sessionCount &&
          referencesOf(item).every((one) => referencesOf(other).includes(one)),
      );
  const copies = atRoot.filter(isCopy);
  return items.filter((item) => !copies.includes(item));
}

/** Undefined where history does not tell. */
function olderOf(a: LoadedRule, b: LoadedRule): LoadedRule | undefined {
  const [first, second] = [a, b].map(({ history }) => history.at(-1)?.at);
  if (!first || !second || first === second) return undefined;
  return first < second ? a : b;
}

export function conflictItems(rules: LoadedRule[], sessions: RuledSession[]): Draft[] {
  return rules.flatMap((rule, index) =>
    rules
      .slice(index + 1)
      .filter(({ id }) => rule.conflictsWith.includes(id))
      .map((other): Draft => {
        const files = [...new Set([rule.file, other.file])].map((file) => `\`${file}\``).join(" and ");
        const older = olderOf(rule, other);
        const reach = reachOf(other.isPersonal ? [other, rule] : [rule, other], sessions);
        return {
          ...reach,
          detector: CONFLICTING_RULES,
          signatures: [`${CONFLICTING_RULES}:${[rule.key, other.key].sort().join(" ")}`],
          severity: reach.sessionCount > 0 ? "medium" : "low",
          title: `Two rules in ${files} conflict: ${quoteRule(rule, 60)}`,
          why: `${placeOf(rule)} says ${quoteRule(rule, 200)} But ${placeOf(other)} says ${quoteRule(other, 200)} An agent cannot follow both.`,
          action: `Decide which of the two holds, and remove the other.${older ? ` The one at ${placeOf(older)} is older.` : ""}`,
          pattern: `${placeOf(rule)} conflicts with ${placeOf(other)}.`,
          // Two checks that contradict each other are surer than two wordings.
          weight: rule.check && other.check ? 6 : 3,
          detail: { ...(older && factsOf(older)), ruleIds: [rule.id, other.id] },
        };
      }),
  );
}
