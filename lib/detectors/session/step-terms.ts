// The project's own names for a usual step, as far as the logs give them.
import type { FindingDetail } from "../finding";
import { commonest, facts, tally } from "../text/details";
import { FOLLOW_UPS } from "../text/follow-ups";
import { isAbsolute } from "../text/paths";
import { code } from "../text/phrases";
import type { SessionView } from "./view";

/** How coverage gates report a failure. The group is the target, where they give one. */
const GATES: [gate: string, fails: RegExp][] = [
  ["Codecov's patch check", /patch coverage \([\d.]+%\) is below the target coverage \(([\d.]+)%\)/],
  ["Codecov's patch check", /codecov\/patch\S*\tfail\t(?:.*\(target ([\d.]+)%\))?|:x: Patch coverage is/],
  ["Sonar's quality gate", /Coverage on New Code\S* \(required ≥ ([\d.]+)%\)/],
  ["the coverage check", /Required test coverage of ([\d.]+)% not reached/],
  ["the coverage check", /coverage threshold for \w+ \(([\d.]+)%\) not met/],
  ["the coverage check", /Coverage for \w+ \([\d.]+%\) does not meet \w+ threshold \(([\d.]+)%\)/],
];
const TEMPLATE = /(?:^|\/)pull_request_template\.md$/i;
const TEMPLATE_STEP = "use-the-template";
/** Steps that need no go-ahead, unlike a merge or a release. */
const SECOND_STEP =
  /(?:^|[.?!,]\s+|\b(?:and|then|also|please) )((?:update|reply to|resolve|comment on) the (?:pr |pull request |review )?[a-z]+)\b/i;

export function coverageGate({ calls }: SessionView): FindingDetail {
  const outputs = calls.flatMap(({ event }) =>
    /^(?:read|edit|search)$/.test(event.action) ? [] : event.output,
  );
  for (const [gate, fails] of GATES)
    for (const output of outputs) {
      const match = fails.exec(output);
      if (match) return facts({ gate, target: match[1] && `${Number(match[1])}%` });
    }
  return {};
}

function template({ calls, typed }: SessionView): FindingDetail {
  const asks = FOLLOW_UPS.find(({ id }) => id === TEMPLATE_STEP)?.asks;
  const path = calls.flatMap(({ reads }) => reads).find((one) => TEMPLATE.test(one) && !isAbsolute(one));
  return facts({
    withTemplate: typed.some(({ event }) => asks?.test(event.text)) || undefined,
    files: path && [path],
  });
}

/** What a session tells of the step that `prompt` asks for. */
export function termsIn(session: SessionView, step: string, prompt: string): FindingDetail {
  if (step === "add-tests") return coverageGate(session);
  if (step === "push-the-work") return facts({ thenAlso: SECOND_STEP.exec(prompt)?.[1]?.toLowerCase() });
  return step === TEMPLATE_STEP || step === "update-the-pull-request" ? template(session) : {};
}

export interface Terms {
  /** Follows the step's rule. */
  rule: string;
  /** Follows the reason. */
  impact?: string;
}

export function termsOf(step: string, details: FindingDetail[]): Terms | undefined {
  const gate = commonest(details, "gate");
  if (gate) {
    // The newest target is the one that holds.
    const target = details.find((detail) => detail.gate === gate && detail.target)?.target;
    const count = details.filter((detail) => detail.gate === gate).length;
    return {
      rule: `Cover the lines that you change before you push: ${gate} fails ${target ? `below ${String(target)}` : "otherwise"}.`,
      impact: `In ${count} of these sessions, ${gate} failed.`,
    };
  }
  const [also, count = 0] = tally(details, "thenAlso")[0] ?? [];
  // One session's word is not enough to add to a rule.
  const usual = Math.max(2, details.length / 3);
  if (also && count >= usual) return { rule: `Then ${also}.` };
  const path = commonest(details, "files");
  if (step === TEMPLATE_STEP) return path ? { rule: `It is ${code(path)}.` } : undefined;
  if (details.filter(({ withTemplate }) => withTemplate).length < usual) return undefined;
  return { rule: `Keep to ${path ? code(path) : "the pull request template"}.` };
}
