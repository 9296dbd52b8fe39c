// A commit that fails holds up the work, whatever its message was and whichever fault a hook found this time.
import { addRule, type Observation, type Pattern, type Wording } from "../detector";
import type { FindingDetail } from "../finding";
import { cite, wastedCalls } from "../session/evidence";
import type { Call } from "../session/view";
import { programName } from "../shell/classify";
import { commonest, facts, recurringValues } from "../text/details";
import { code, listed, shorten } from "../text/phrases";
import { endsOf } from "./output-ends";

export const REWRITTEN = /files were modified by this hook/;
export const SIGNING_KEY = "environment:commit signing";
/** Git gives the signer's complaint, and then its own. */
const NOT_SIGNED =
  /^error: (?:gpg failed to sign.*|.*(?:1Password|\bsign(?:ing)?\b|\bagent\b|\bkey\b).*(?=\s+fatal: failed to write commit object))/m;
/** The check that refused, as lint-staged and pre-commit name it. */
const REFUSED_BY = /^✖ ([a-z][^\n:]{1,80}):$|(?<=Failed\r?\n)- hook id: (\S+)/m;
/** A rule's name as markdownlint, ESLint, Biome and Ruff print it. */
const LINT_RULE =
  /\bMD\d{3}\/[a-z-]+|(?<=^ +\d+:\d+ +error .{1,200} {2})[@a-z][\w/-]+$|(?<= )lint\/[a-z]+\/\w+|(?<=\.py:\d+:\d+: )[A-Z]+\d{3,4}\b/gm;
const MAX_RULES = 5;
const HOOK_RUNNER = /^(?:pre-commit|prek)$/;
const RUNNER = /^(?:npx|bunx|pnpm exec|yarn) /;

/** How the session ran the hooks by hand, where that started them. */
function hookRunnerIn(calls: Call[]): string | undefined {
  const runner = calls
    .filter(({ event }) => /\.(?:Passed|Failed)\b/.test(event.output))
    .flatMap(({ main }) => main)
    .find(({ program }) => HOOK_RUNNER.test(program));
  return runner && `${runner.brief.replace(/ run$/, "")} run`;
}

export const unsignedLine = ({ event }: Call): string | undefined => NOT_SIGNED.exec(event.output)?.[0];

/** Undefined unless the call is a commit that was not signed, or that a hook rewrote or refused. */
export function commitFailure(call: Call, calls: Call[]): Observation | undefined {
  if (!call.commands.some(({ head }) => head === "git commit")) return undefined;
  const { output } = call.event;
  const observe = (key: string, kind: string, line: string, more = {}): Observation => ({
    key,
    evidence: cite(call, line),
    charges: wastedCalls([call]),
    // One refusal is the hook doing its job.
    candidate: kind === "commit-hook",
    detail: facts({ kind, cause: shorten(line, 160), ...more, exposure: "ran:shell" }),
  });
  const unsigned = unsignedLine(call);
  if (unsigned) return observe(SIGNING_KEY, "signing", unsigned);
  // Where the line runs the hooks by hand, it is that run which has failed, and no commit.
  if (
    call.commands.some(({ words }) => words.slice(0, 3).some((word) => HOOK_RUNNER.test(programName(word))))
  )
    return undefined;
  const rewritten = REWRITTEN.exec(output)?.[0];
  if (rewritten)
    return observe("commit-rewritten", "formatting", rewritten, { workedAfter: hookRunnerIn(calls) });
  // A cause of a known kind says more than the name of the check that met it.
  const { problem } = call;
  if (problem && (problem.kind !== "cause" || !/^(?:other|diagnostic)$/.test(problem.cause.kind)))
    return undefined;
  const [line, task, hook] = REFUSED_BY.exec(output) ?? [];
  const name = programName((task ?? hook)?.replace(RUNNER, "").split(" ")[0]);
  if (!line || !name) return undefined;
  const rules = [...new Set(endsOf(output.slice(output.indexOf(line))).match(LINT_RULE))].slice(0, MAX_RULES);
  return observe(`commit-hook:${name}`, "commit-hook", line, { name, rules });
}

/** Any linter refuses a commit now and then. A rule that it names in several sessions can be kept while writing. */
function wordRefusedCommit(pattern: Pattern, name: string, detail: FindingDetail): Wording {
  const rules = recurringValues(pattern.details, "rules").slice(0, 3);
  const named = listed(rules.map((rule) => code(rule)));
  return {
    title: `Have the agent satisfy ${code(name)} before it commits`,
    seen: `${code(name)} refused a commit in the pre-commit hook${named && `, most often for ${named}`}`,
    impact: "The agent then has to mend the files and commit again.",
    ...(named
      ? addRule(
          pattern,
          `The pre-commit hook runs ${code(name)} on the files that you changed. Keep to ${named} as you write them: commits most often fail on that.`,
        )
      : {
          rule: `The pre-commit hook runs ${code(name)}: run it on the files that you changed before you commit.`,
          action: `Say in ${pattern.instructionFile} how to run ${code(name)} on changed files, and which of its rules to keep while writing them. Or have a hook run it after each edit.`,
          doubt: "stock",
        }),
    certainty: 0.7,
    detail: { ...detail, name },
  };
}

export function wordCommitFailure(pattern: Pattern): Wording | undefined {
  const [kind = "", name = "", cause = ""] = ["kind", "name", "cause"].map((field) =>
    commonest(pattern.details, field),
  );
  const common = { weighs: "heavy", detail: { kind, cause, blocksCommit: true } } as const;
  if (kind === "signing")
    return {
      title: "Keep commit signing available while the agent works",
      seen: `\`git commit\` could not sign, and failed with errors such as ${code(cause, 120)}`,
      impact:
        "The work stays uncommitted until the key can be used, or the agent commits without a signature.",
      action: `Have the program that holds your signing key stay unlocked and approved for a whole session, or give the agent a key of its own. Then say in ${pattern.instructionFile} whether the agent is to stop or to commit unsigned when signing fails.`,
      fixOwner: "person",
      manual: true,
      ease: 0.7,
      ...common,
    };
  if (kind === "commit-hook") return wordRefusedCommit(pattern, name, common.detail);
  if (!REWRITTEN.test(cause)) return undefined;
  const runner = commonest(pattern.details, "workedAfter");
  return {
    title: "Have the agent run the pre-commit hooks before it commits",
    seen: "a pre-commit hook rewrote the files of a commit, and failed with `files were modified by this hook`",
    impact:
      "The files have to be staged again, and whatever was chained to the command does not run as planned.",
    ...addRule(
      pattern,
      `The pre-commit hooks rewrite files and then fail. Run them on the staged files first${runner && ` with ${code(runner)}`}, stage what they changed, and only then commit.`,
    ),
    doubt: runner ? undefined : "stock",
    certainty: 0.7,
    ...common,
  };
}
