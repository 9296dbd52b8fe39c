import { detectorById } from "@/lib/detectors";
import type { Waste } from "@/lib/detectors/finding";
import { lastTimeOf } from "@/lib/detectors/session/findings";
import { NOT_SHARED, WITHHELD } from "@/lib/detectors/typed-text";
import type { Db, Finding as FindingRow } from "@/lib/platform/db/client";
import type { OptionalWrite } from "@/lib/platform/db/optional-writes";
import { column, type Sql } from "@/lib/platform/db/sql";
import { sqlOf } from "@/lib/platform/db/sql-prisma";
import { NANOS_PER_USD, nanosToUsd } from "@/lib/platform/pricing/requests";
import { formatCount, plural } from "@/lib/platform/utils/format";
import type { Reword } from "../checkout/absent-files";
import { loadAgentTexts } from "../checkout/agent-texts";
import { lastOf } from "../checkout/cured-since";
import { groundItem } from "../checkout/ground-item";
import { withoutDisputed } from "../rules/without-disputed";
import { heldAgainstLaterPrompts } from "./contradicted";
import { type CountedGroup, countGroup, MAX_NAMED } from "./count-group";
import type { Group } from "./group-findings";
import { hasStopped, hasWorkedSince, isNowUnasked, quietSince, wasOneEpisode } from "./has-stopped";
import { isHashed } from "./hashed-signature";
import { identifyItems, type KnownItem, ownersOf } from "./item-identity";
import { loadItemFixes, wordingOf } from "./item-wording";
import type { WindowData } from "./load-window";
import { markOf } from "./model-groups";
import { mostWidespread, type SummedGroup } from "./most-widespread";
import { withoutEchoes, withoutTwins } from "./one-cause";
import { countWith, populationsOf } from "./population";
import { isNegligible, projectSeverity, weightOf } from "./ranking";
import { withRoutines } from "./routines";
import { type StoredFinding, toStoredFinding } from "./stored-finding";
import type { Evidence, Item } from "./types";
import { withoutConflicts } from "./without-conflicts";
import { detailMask, exposureOf, usualCheckOf, wordItem } from "./wording";
import { reasonToSetAside } from "./worth";

export const MAX_ITEMS = 100;

interface Sample {
  finding: StoredFinding;
  session: Item["sessions"][number];
  source: string;
}

type Draft = Omit<Item, "id" | "rank"> & { wording?: string };

type SampleRow = FindingRow & { title: string | null; startedAt: Date | number; source: string };

const namedIds = ({ families }: CountedGroup): number[] => families.slice(0, MAX_NAMED).map(({ id }) => id);

/** The findings that an item is worded from. Where most are hashes, the one with words may not be among the newest. */
async function wordingIds(sql: Sql, group: CountedGroup): Promise<number[]> {
  const named = namedIds(group);
  if (!group.signatures.some(isHashed)) return named;
  const readable = await column<number>(
    sql,
    `SELECT id FROM Finding WHERE id IN ? AND detail NOT LIKE ? ORDER BY id DESC LIMIT ${MAX_NAMED}`,
    group.findingIds,
    `%"${WITHHELD}":true%`,
  );
  return [...new Set([...readable, ...named])].slice(0, MAX_NAMED);
}

async function loadSamples(sql: Sql, ids: number[]): Promise<Map<number, Sample>> {
  const rows = await sql.all<SampleRow>(
    "SELECT f.*, s.title, s.startedAt, s.source FROM Finding f JOIN Session s ON s.id = f.sessionId WHERE f.id IN ?",
    ids,
  );
  return new Map(
    rows.map((row) => {
      const session = {
        id: row.sessionId,
        title: row.title,
        startedAt: new Date(row.startedAt).toISOString(),
      };
      return [row.id, { finding: toStoredFinding(row), source: row.source, session }];
    }),
  );
}

export function toItemWaste({ nanos, tokens, turns }: Waste): Item["waste"] {
  return { usd: nanosToUsd(nanos), tokens, turns };
}

/** One quote from each session. The newest also gives its second, which is often what worked afterwards. */
function evidenceOf(findings: StoredFinding[], detail: Item["detail"]): Evidence[] {
  return findings.flatMap(({ sessionId, evidence, detector }, index) =>
    evidence
      .slice(0, index === 0 || detectorById(detector)?.quotesInPairs?.(detail) ? 2 : 1)
      .map((cited) => ({ sessionId, ...cited })),
  );
}

/** The marks of quotes that were not shared are kept only where there is nothing else to show. */
function readableOf(evidence: Evidence[]): Evidence[] {
  const readable = evidence.filter(({ quote }) => quote !== NOT_SHARED);
  return readable.length > 0 ? readable : evidence;
}

/**
 * Counts each group, words those that recur and gives them their stored ids. The items are not ranked yet.
 * No signature may be in two groups.
 */
export async function buildItems(
  db: Db,
  projectId: string,
  data: WindowData,
  known: KnownItem[],
  groups: Group[],
  commit: OptionalWrite = (work) => db.$transaction(work),
): Promise<{ items: Item[]; leftOut: number }> {
  const sql = sqlOf(db);
  const recurring = groups.flatMap((group) => countGroup(data, group) ?? []);
  const kept = await mostWidespread(sql, recurring, MAX_ITEMS);
  const wordedFrom: number[][] = [];
  for (const group of kept) wordedFrom.push(await wordingIds(sql, group));
  const samples = await loadSamples(sql, [...new Set([...kept.flatMap(namedIds), ...wordedFrom.flat()])]);
  const populationOf = populationsOf(data);
  const usualCheck = usualCheckOf(data.sessions);
  const testedSessions = data.sessions.filter(({ exposures }) => exposures.includes('"ran:test"')).length;
  const mask = detailMask();
  const isTeam = data.sessions.some(({ ownerId }) => ownerId !== data.sessions[0]?.ownerId);
  const spent = {
    nanos: data.stats.totalCost * NANOS_PER_USD,
    tokens: data.stats.totalTokens,
    requests: data.requests,
  };

  const texts = kept.length > 0 ? await loadAgentTexts(db, projectId) : null;

  const fixes = await loadItemFixes(db, projectId);

  const draftOf = async (group: SummedGroup, place: number): Promise<Draft | null> => {
    const { detector, occurrences, people, waste, families, signatures } = group;
    const sampled = namedIds(group).flatMap((id) => samples.get(id) ?? []);
    const findings = (wordedFrom[place] ?? []).flatMap((id) => samples.get(id)?.finding ?? []);
    const population = populationOf(group, exposureOf(detector, findings));
    const total = countWith(data, population, group);
    const share = `${formatCount(families.length)} of ${plural(total, "session")}`;
    const lastStartedAt = sampled[0]?.session.startedAt ?? "";
    const sightings = sampled.map(({ finding, session }) => ({
      detail: finding.detail,
      at: lastTimeOf(finding, session.startedAt),
    }));
    const lastSeenAt = sightings.length > 0 ? new Date(lastOf(sightings)).toISOString() : "";
    const owners = data.withModel ? ownersOf(known, signatures) : [];
    const { wording, dismissal, toStore, furtherStep } = wordingOf(group, owners, fixes, lastStartedAt);
    const subject = {
      ...{ findings, detector, occurrences, usualCheck, testedSessions, people, mask },
      frequency: people > 1 ? `${share} by ${people} people` : share,
      mayBeMore: families.length < total,
      onePersonOnly: people === 1 && isTeam,
      sources: sampled.map(({ source }) => source),
    };
    const plain = wordItem(subject, wording);
    if (!plain || (!group.wording && isNegligible(plain, waste, spent))) return null;
    const reword: Reword = (change) =>
      wordItem({
        ...subject,
        findings: findings.map((one) => ({ ...one, detail: change(one.detail) })),
      });
    // A model has seen the agent files itself.
    const grounded =
      texts && !wording && plain.words.foundBy === "detector"
        ? await groundItem(plain, { ...subject, texts, lastStartedAt, sightings, reword })
        : plain;
    const worded = await heldAgainstLaterPrompts(sql, data, group, {
      ...grounded,
      covered: grounded.covered ?? plain.covered,
    });

    const { step } = worded.words.detail;
    const quiet = quietSince(population, group);
    const times = sightings.map(({ at }) => at);
    const stopped =
      wasOneEpisode(worded.words.detail, times, quiet) ||
      hasStopped(population, group) ||
      hasWorkedSince(data.sessions, group, worded.words.detail.endedBy) ||
      (typeof step === "string" && isNowUnasked(data.sessions, population, group, step));
    const reach = { sessions: families.length, total, waste, stopped, quiet };
    return {
      severity: projectSeverity(worded, reach, spent),
      ...worded.words,
      ...(dismissal && { why: `${worded.words.why} A model took this for normal work: ${dismissal.reason}` }),
      ...(furtherStep && {
        why: `${worded.words.why} It has been seen since its fix, and a model suggests a further step: ${furtherStep}`,
      }),
      sessionCount: families.length,
      sessionTotal: total,
      peopleCount: people,
      frequency: people > 1 ? `${share}, ${people} people` : share,
      occurrences,
      lastSeenAt,
      stopped,
      setAside: dismissal ? ("normal" as const) : reasonToSetAside(worded, reach, spent, signatures),
      waste: toItemWaste(waste),
      weight: weightOf(worded, reach),
      signatures,
      ...(group.joined && { joinedByModel: group.joined.map(markOf) }),
      sessions: sampled.map(({ session }) => session),
      evidence: evidenceOf(findings, worded.words.detail),
      wording: toStore,
    };
  };
  const drafts: Draft[] = [];
  for (const [place, group] of kept.entries()) {
    const draft = await draftOf(group, place);
    if (draft) drafts.push(draft);
  }

  const distinct = withoutConflicts(withoutTwins(withoutEchoes(drafts)));
  const ids = await identifyItems(commit, projectId, known, distinct);
  const items = distinct.map(({ wording, ...draft }, index) => ({
    id: ids[index] ?? "",
    rank: 0,
    ...draft,
    evidence: readableOf(draft.evidence),
  }));
  return {
    items: withRoutines(withoutDisputed(items), fixes),
    leftOut: recurring.length - kept.length,
  };
}
