import { z } from "zod";
import { detectorById } from "@/lib/detectors";
import { CATEGORIES, type Category, SEVERITIES, type Severity } from "@/lib/detectors/categories";
import type { Pattern, Wording } from "@/lib/detectors/detector";
import { USUAL_CHECK } from "@/lib/detectors/session/exposures";
import { commonest } from "@/lib/detectors/text/details";
import { listed } from "@/lib/detectors/text/phrases";
import { isWithheld } from "@/lib/detectors/typed-text";
import { instructionFileOf, SOURCE_IDS } from "@/lib/logs/transcript/source-ids";
import { maskSecrets, maskShortened } from "@/lib/platform/secrets/secrets";
import { maskStrings, remembering } from "@/lib/platform/secrets/strings";
import { parseJson } from "@/lib/platform/utils/json";
import { capitalise, oneLine } from "@/lib/platform/utils/text";
import { timesOf } from "./item-text";
import type { StoredFinding } from "./stored-finding";
import { detailSchema, type Executor, type Item, MODEL_DETECTOR } from "./types";
import { unworded } from "./unworded";

/** What a model says about a finding or a group. It holds no counts: code adds those. */
export const modelWordingSchema = z.object({
  title: z.string(),
  why: z.string(),
  action: z.string(),
  pattern: z.string().optional(),
  category: z.enum(CATEGORIES).optional(),
  severity: z.enum(SEVERITIES).optional(),
  rule: z.string().nullish(),
  fixOwner: z.enum(["team", "person"]).optional(),
  manual: z.boolean().optional(),
  /** One session is enough for it. */
  grave: z.boolean().optional(),
  detail: detailSchema.optional(),
});
export type ModelWording = z.infer<typeof modelWordingSchema>;

export interface Subject {
  findings: StoredFinding[];
  detector: string;
  occurrences: number;
  /** The source of each finding's session. */
  sources: string[];
  usualCheck: string | null;
  testedSessions?: number;
  people?: number;
  /** "9 of 12 sessions", or null for advice on one session. */
  frequency: string | null;
  /** Some sessions were examined and showed nothing. */
  mayBeMore?: boolean;
  /** Several people work in the project, and only one of them has this problem. */
  onePersonOnly?: boolean;
  /** A `detailMask` that several subjects share. */
  mask?: (text: string) => string;
}

type Words = Pick<
  Item,
  | "category"
  | "title"
  | "why"
  | "action"
  | "pattern"
  | "rule"
  | "fixOwner"
  | "executor"
  | "actionable"
  | "cwdHint"
  | "detail"
  | "detector"
  | "foundBy"
  | "exposure"
>;

export interface Worded {
  words: Words;
  certainty: number;
  ease: number;
  weighs?: Wording["weighs"];
  generic: boolean;
  minShare?: number;
  /** The checkout or the logs show that its cause has been dealt with since. */
  covered?: boolean;
  /** A model's own judgement. */
  severity?: Severity;
}

export const reworded = (worded: Worded, words: Partial<Words>): Worded => ({
  ...worded,
  words: { ...worded.words, ...words },
});

/** Adds a sentence to its reason. */
export const noting = (worded: Worded, note: string): Worded =>
  reworded(worded, { why: `${worded.words.why} ${note}` });

/** These recognise a thing by the usual words for it, and miss it in others. */
const BY_PHRASING = new Set([
  "repeated-request",
  "repeated-correction",
  "reported-failure",
  "review-comments",
  "explained-away",
]);
const MODEL_TRAITS = { certainty: 0.7, ease: 0.7 };
const EXECUTOR_OF: Record<string, Executor> = {
  "claude-code": "claude",
  codex: "codex",
  opencode: "opencode",
};

function mostFrequent(values: string[]): string {
  return commonest([{ values }], "values");
}

/** The check that these sessions ran most often, from their stored exposures. */
export function usualCheckOf(sessions: { exposures: string }[]): string | null {
  const checks = sessions
    .slice(0, 1000)
    .filter(({ exposures }) => exposures.includes(`"${USUAL_CHECK}`))
    .slice(0, 100)
    .flatMap(({ exposures }) => parseJson(z.array(z.string()), exposures))
    .filter((exposure) => exposure.startsWith(USUAL_CHECK));
  return mostFrequent(checks).slice(USUAL_CHECK.length) || null;
}

export const detailMask = (): ((text: string) => string) => remembering(maskShortened);

function patternOf({
  findings,
  detector,
  occurrences,
  sources,
  usualCheck,
  testedSessions,
  people,
  mask = detailMask(),
}: Subject): Pattern {
  const source = SOURCE_IDS.find((id) => id === mostFrequent(sources)) ?? "claude-code";
  const files = new Set(sources.map(instructionFileOf));
  // Before a title shortens them further, after which a secret could no longer be recognised.
  const details = maskStrings(
    findings.filter((finding) => finding.detector === detector).map(({ detail }) => detail),
    mask,
  );
  return {
    details,
    occurrences,
    source,
    usualCheck,
    testedSessions,
    people,
    instructionFile: listed([...files].sort()),
  };
}

/** A problem that shows in commands of several kinds could occur wherever its detector looks. */
export function exposureOf(detector: string, findings: StoredFinding[]): string | null {
  const own = findings.filter((finding) => finding.detector === detector);
  const [only, ...others] = new Set(own.map(({ detail }) => detail.exposure));
  return typeof only === "string" && others.length === 0 ? only : (detectorById(detector)?.exposure ?? null);
}

/** A quoted sentence brings its own full stop. */
const withoutDoubleStops = (text: string): string => text.replace(/[.。]”(?=[.,])/g, "”");

/** Whether a model's advice comes down to a line that is added, corrected or enforced. */
export function isOneLine({ rule, detail }: ModelWording): boolean {
  return Boolean(rule) || detail?.change === "correct-instruction" || detail?.change === "enforce-rule";
}

/** Null when the findings do not amount to advice, or come from a detector that this version lacks. */
export function wordItem(subject: Subject, given?: ModelWording): Worded | null {
  const { findings, frequency, occurrences } = subject;
  const first = findings.find((finding) => finding.detector === subject.detector) ?? findings[0];
  const detector = detectorById(subject.detector);
  const pattern = patternOf(subject);
  const advised = pattern.details.length > 0 ? detector?.advise(pattern) : undefined;
  // With no words to go by, a model could only have guessed.
  const hasWords = !findings.every(isWithheld);
  const own = hasWords ? advised : advised && unworded(subject.detector);
  const model =
    (hasWords ? given : undefined) ??
    (subject.detector === MODEL_DETECTOR ? modelWordingSchema.safeParse(first?.detail).data : undefined);
  const said = model ?? own;
  if (!said || !first) return null;

  const times = occurrences > 1 ? ` (${timesOf(occurrences)})` : "";
  const seen = model ? (model.pattern ?? model.title).replace(/[.。]$/, "") : capitalise(own?.seen ?? "");
  const floor = subject.mayBeMore && BY_PHRASING.has(subject.detector) ? "at least " : "";
  let why = `${frequency ? `In ${floor}${frequency}, ${own?.seen}` : seen + times}. ${own?.impact}`;
  const personal = subject.onePersonOnly && own?.ofMachine;
  if (personal) why += " Nobody else's sessions show it, so the cause is probably on one machine.";
  if (model) why = frequency ? `${frequency}: ${model.why}` : model.why;

  // The detector's fix stays at hand where no template could make the model's.
  const ownFix =
    model && own && !isOneLine(model)
      ? { detectorAction: maskSecrets(own.action), detectorRule: maskSecrets(own.rule ?? "") }
      : null;

  const category: Category = model?.category ?? detector?.category ?? first.category;
  const executor = said.manual
    ? "manual"
    : (EXECUTOR_OF[mostFrequent(subject.sources.filter((id) => id in EXECUTOR_OF))] ?? "claude");
  const { certainty, ease } = detector ?? MODEL_TRAITS;
  return {
    certainty: own?.certainty ?? certainty,
    // The agent gets past its machine's oddities at once, and a shared file is a poor place for them.
    ease: own?.ease ?? (own?.ofMachine && !own.detail.instructionFile ? ease * 0.3 : ease),
    weighs: own?.weighs,
    generic: category === "cost" && detector?.generic === true,
    minShare: own?.minShare,
    covered: model ? undefined : own?.covered,
    severity: model?.severity,
    words: {
      category,
      title: said.title,
      why: withoutDoubleStops(why),
      action: withoutDoubleStops(maskSecrets(said.action)),
      actionable: executor !== "manual",
      executor,
      cwdHint: "project_root",
      detector: subject.detector,
      foundBy: subject.detector === MODEL_DETECTOR ? "model" : "detector",
      exposure: exposureOf(subject.detector, findings),
      fixOwner: said.fixOwner ?? (personal ? "person" : "team"),
      pattern: frequency ? `${seen} (${floor}${frequency}).` : `${seen}.`,
      // A rule is made to be committed, and may repeat what somebody typed.
      rule: said.rule ? maskSecrets(oneLine(said.rule)) : null,
      detail: {
        ...(detector || given ? own?.detail : first.detail),
        ...model?.detail,
        ...ownFix,
        ...(!model && own?.doubt && { doubt: own.doubt }),
      },
    },
  };
}
