import { addRule, type Detector, type Observation } from "@/lib/detectors/detector";
import { cite } from "@/lib/detectors/session/evidence";
import type { Call, SessionView } from "@/lib/detectors/session/view";
import { commonest } from "@/lib/detectors/text/details";

const FETCHES_REVIEW =
  /pulls\/\S+\/(?:comments|reviews)|reviewThreads|\bpr view\b.*\b(?:comments|reviews)\b|(?:fetch|review|request)_comments/;
const CONTEXT_CHARS = 80;
const SENTENCE_START = /\\n|\n|": ?"|[.!?] /;

/** What reviewers ask for again and again, and what an agent can look for before they do. */
const KINDS = [
  {
    id: "tests",
    about: "missing tests",
    says: /\b(?:no|lacks?|missing|without) (?:\w+ )?test coverage\b|\b(?:not|n['’]t) (?:covered|exercised) by (?:any |the |existing )*tests?\b|\b(?:consider adding|please add) (?:an? )?(?:\w+ ){0,2}tests?\b/i,
    check: "every new branch and error path has a test",
  },
  {
    id: "stale-text",
    about: "comments or documentation that no longer match the code",
    says: /\b(?:docstring|doc comment|comment|documentation|README|docs)\b[^.\n"]{0,60}\b(?:no longer (?:match|accurate|true)|still (?:says|mentions|refers|describes)|(?:is|are) (?:now )?(?:stale|out of date|misleading|inaccurate))/i,
    check: "the comments and documentation around your change still describe it",
  },
  {
    id: "dead-code",
    about: "unused code",
    says: /\b(?:unused (?:import|variable|parameter|function|constant)|(?:imported|defined|assigned) but (?:never |not |un)used)\b/i,
    check: "your change leaves no unused imports, variables or functions",
  },
  {
    id: "swallowed-errors",
    about: "errors that are silently ignored",
    says: /\b(?:silently (?:swallow|ignor|discard|drop)\w* (?:\w+ ){0,3}(?:error|exception|failure)|(?:error|exception|failure)s? (?:is |are )?silently (?:swallow|ignor|discard|drop))/i,
    check: "no error is caught or discarded without being reported",
  },
];

function commentsIn(call: Call): Observation[] {
  const { name, subject, output } = call.event;
  if (call.event.action === "edit" || !FETCHES_REVIEW.test(`${name} ${subject}`)) return [];
  return KINDS.flatMap(({ id, says }) => {
    const match = says.exec(output);
    if (!match) return [];
    const lead = output.slice(Math.max(0, match.index - CONTEXT_CHARS), match.index);
    const rest = output.slice(match.index, match.index + match[0].length + CONTEXT_CHARS);
    // From the start of its sentence, or else of a word, so that the quote says what the comment is about.
    const parts = lead.split(SENTENCE_START);
    const isCut = parts.length === 1 && match.index > CONTEXT_CHARS;
    const quote = `${isCut ? lead.replace(/^\S*/, "") : parts.at(-1)}${rest.split(/\\n|\n|",/)[0]}`;
    return [{ key: id, evidence: cite(call, quote), candidate: true, detail: { kind: id } }];
  });
}

/** A comment cost a round if the agent had made the change, and edited again after reading it. */
function detect({ calls }: SessionView): Observation[] {
  const first = calls.findIndex(({ changes }) => changes);
  const last = calls.findLastIndex(({ changes }) => changes);
  const seen = calls.slice(first + 1, Math.max(last, 0)).flatMap(commentsIn);
  // Every look at a pull request returns its earlier comments too.
  return [...new Map(seen.toReversed().map((one) => [one.evidence[0]?.quote, one])).values()].reverse();
}

export const reviewComments: Detector = {
  id: "review-comments",
  label: "Review comments",
  description: "Reviewers of the agent's pull requests keep asking for the same kind of thing.",
  category: "accuracy",
  version: 2,
  exposure: "edited",
  needs: "results",
  certainty: 0.7,
  ease: 0.8,
  minSessions: 3,
  detect,
  advise(pattern) {
    const kind = KINDS.find(({ id }) => id === commonest(pattern.details, "kind"));
    if (!kind) return null;
    return {
      title: `Have the agent look for ${kind.about} before review`,
      seen: `a review of the agent's pull request pointed at ${kind.about}`,
      impact: "Each such comment can cost another round of edits, CI and review.",
      ...addRule(pattern, `Before you open a pull request, check that ${kind.check}.`),
      detail: { kind: kind.id },
    };
  },
};
