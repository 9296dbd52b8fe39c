import type { Item } from "@/lib/advice/reports/types";
import { LINK } from "@/lib/detectors/text/content-words";
import { code, listed } from "@/lib/detectors/text/phrases";
import { capitalise } from "@/lib/platform/utils/text";
import type { Skill } from "./add-skill";
import type { ProjectTerms } from "./project-terms";
import { exactFact, fact, facts } from "./template";

/** A code block inside a numbered step. Its lines fit in 80 columns. */
const inStep = (lines: string[]): string => `\n\n${lines.map((line) => `   ${line}\n`).join("")}`;

function graphql(selection: string): string {
  return inStep([
    "```sh",
    "gh api graphql -F owner='{owner}' -F repo='{repo}' \\",
    "  -F number=NUMBER -f query='",
    "  query($owner: String!, $repo: String!, $number: Int!) {",
    "    repository(owner: $owner, name: $repo) {",
    ...selection.split("\n").map((line) => `      ${line}`),
    "    }",
    "  }'",
    "```",
  ]);
}

const REVIEW_THREADS = graphql(`pullRequest(number: $number) {
  reviewThreads(first: 100) { nodes {
    id isResolved path line
    comments(first: 20) { nodes { author { login } body } }
  } }
}`);
const DISCUSSION = graphql(`discussion(number: $number) {
  id title body
  comments(first: 100) { nodes {
    id url author { login } body
    replies(first: 50) { nodes { url author { login } body } }
  } }
}`);

/** How `gh` opens each kind of link. */
const GH_OPENERS: Record<string, string | undefined> = {
  discussion: `:${DISCUSSION}`,
  issue: ", with `gh issue view NUMBER --comments`.",
  "pull request": ", with `gh pr view NUMBER --comments`, `gh pr diff NUMBER` and `gh pr checks NUMBER`.",
  "CI run": ", with `gh run view NUMBER --log-failed`.",
};

const A_TEST = /test|spec/;

const numbered = (steps: string[]): string => steps.map((step, index) => `${index + 1}. ${step}`).join("\n");

/** The checks that the instructions require, or else those that the agent ran for this task in earlier sessions. */
function checksOf(
  item: Item,
  { required, knownChecks }: Pick<ProjectTerms, "required" | "knownChecks">,
): string {
  const checks = facts(item, "checks").map((check) => code(check));
  if (required) {
    const named = listed(required.commands.map((one) => code(one, 200)));
    const tests = checks.filter((check) => A_TEST.test(check));
    const like = tests.length > 0 ? `, with ${listed(tests)},` : "";
    const start = A_TEST.test(named) ? "Run" : `Run the tests that cover the change${like} and`;
    const suites = listed(required.suites.map((one) => code(one, 200)));
    const more = suites && ` Where they cover the change, also run ${suites}.`;
    return `${start} the checks that ${required.path} requires: ${named}.${more}`;
  }
  return checks.length > 0
    ? `Run the checks that cover the change, such as ${listed(checks)}, and limit slow suites to the tests concerned.`
    : `Run the project's checks that cover the change${knownChecks ? `, ${knownChecks}` : ""}, and limit slow suites to the tests concerned.`;
}

/** Only where the agent nearly always pushed in answer to the request, and the instructions let it. */
const mayPush = ({ detail }: Item, { asksFirst }: ProjectTerms): boolean =>
  Boolean(detail.pushes) && !asksFirst;

export function reviewFeedback(item: Item, terms: ProjectTerms): Skill {
  const gh = (text: string, otherwise = ""): string => (item.detail.usesGh ? text : otherwise);
  return {
    name: "address-review-feedback",
    description:
      "Fix a pull request's review comments and failing checks. Use it after you open or push to a pull request, and when asked to address feedback.",
    body: numbered([
      `Take the pull request that was named, or else that of the current branch${gh(" (`gh pr view --json number,url`)")}.`,
      `Read its comments${gh(" (`gh pr view NUMBER --comments`)")} and every unresolved review thread, those of bots included${gh(`:${REVIEW_THREADS}`, ".")}`,
      `Look at its checks${gh(" (`gh pr checks NUMBER`)")}, and read the log of each that failed${gh(" (`gh run view RUN --log-failed`, once the run has ended)")}.`,
      "Fix each valid comment, and each failure that this change causes. Ask before a change of design or scope.",
      `${checksOf(item, terms)} ${mayPush(item, terms) ? "Then commit and push." : "Then sum up the changes, and ask before you commit and push."}`,
      `After a push, wait for the checks${gh(" (`gh pr checks NUMBER --watch`)")}, and start again at step 2 if there is anything new. Stop after three rounds.`,
      "Report what you fixed, what you declined and why, and what still fails. Do not merge, and reply to or resolve a thread only when you are asked to.",
    ]),
  };
}

export function changelogTask(item: Item): Skill {
  const named = listed(facts(item, "files").map((path) => code(path, 200))) || "the changelog";
  return {
    name: /release.?notes/i.test(named) ? "update-release-notes" : "update-changelog",
    description: `Bring ${named.replaceAll("`", "")} up to date with the commits since the last release.`,
    body: numbered([
      `Read the newest section of ${named}. If a version was named that has no section yet, start one in the same form.`,
      "Find the tag of the last release with `git tag --sort=-creatordate`, since it may not be an ancestor of this branch, and read the commits since then with `git log --no-merges TAG..HEAD`. Open the diff where a message is unclear.",
      "Add each change that users will notice and that is not there yet, under the file's own headings. Put breaking changes and upgrade steps first, and leave earlier releases as they are.",
      "Check the section's version numbers, migrations and option names against the code.",
      "Report what you added and what you left out. Do not commit or tag.",
    ]),
    typed: true,
    argument: "[version]",
  };
}

const returnSteps = (branch: string): string[] => [
  "Stop and say so if `git status` shows uncommitted changes.",
  `Run \`git fetch --prune\`, switch to ${branch}, and run \`git pull --ff-only\`. If that fails, show the commits that differ and stop.`,
];

export function backToDefault({ branch }: ProjectTerms): Skill {
  return {
    name: `back-to-${/`(\w+)`/.exec(branch)?.[1]?.toLowerCase() ?? "default"}`,
    description: `Switch to ${branch.replaceAll("`", "")}, and pull its latest commits.`,
    body: numbered([
      ...returnSteps(branch),
      "Report the branch that you left, and whether it has commits that are not pushed. Delete nothing.",
    ]),
    typed: true,
  };
}

export function cleanUp(item: Item, { branch }: ProjectTerms): Skill {
  const skill = exactFact(item, "skill");
  const own = skill
    ? [`If you have the skill ${code(skill)}, delete the finished branches with it, and go to the last step.`]
    : [];
  const [finding, deleting] = item.detail.usesGh
    ? [
        "A local branch is finished if `git branch --merged` lists it, or if `gh pr list --state merged --head BRANCH --json headRefOid` gives its last commit, as after a squash merge.",
        "Delete the finished branches with `git branch -D`, and ask about any other whose remote branch is gone.",
      ]
    : [
        "List the local branches that are merged (`git branch --merged`) or whose remote branch is gone (`git branch -vv`).",
        "Delete the branches with `git branch -d`. Where git refuses, ask before you force it.",
      ];
  return {
    name: "clean-up-branches",
    description: `Update ${branch.replaceAll("`", "")}, and delete the local branches and worktrees whose work is merged.`,
    body: numbered([
      ...returnSteps(branch),
      ...own,
      `${finding} Leave out ${branch} and other long-lived ones.`,
      "Another session may be at work in a worktree, so ask before you remove one that you did not make. Use `git worktree remove`, never with `--force`.",
      deleting,
      "Report what you deleted and what you kept. Delete nothing on the remote.",
    ]),
    typed: true,
  };
}

export function updateBranch(item: Item, terms: ProjectTerms): Skill {
  return {
    name: "update-branch",
    description: "Merge the latest default branch into a branch, and resolve the conflicts.",
    body: numbered([
      "Stop and say so if `git status` shows uncommitted changes. Switch to the branch or pull request that was named, if any.",
      `Run \`git fetch origin\`, and merge the remote's latest commit of ${terms.branch}. Rebase only if the project's instructions say so.`,
      "Resolve each conflict so that both changes keep their intent. Generate lock files and other generated files anew. Ask where the two changes contradict each other.",
      `${checksOf(item, terms)} Then commit the merge.`,
      "Report each conflict and how you resolved it, and ask before you push.",
    ]),
    typed: true,
    argument: "[branch or pull request]",
  };
}

const DISCUSSION_REPLY = [
  "```sh",
  "gh api graphql -F id=DISCUSSION_ID -F to=COMMENT_ID -F body=@FILE -f query='",
  "  mutation($id: ID!, $to: ID, $body: String!) {",
  "    addDiscussionComment(",
  "      input: { discussionId: $id, replyToId: $to, body: $body }",
  "    ) { comment { url } }",
  "  }'",
  "```",
];

/** A step only where people kept asking for it. It is public, so it still waits for their word. */
function replyStep(item: Item): string[] {
  if (!item.detail.thenReply) return [];
  const step = "When you are asked to reply, give the cause and link the pull request.";
  if (!item.detail.usesGh || !fact(item, "task").endsWith("discussion")) return [step];
  return [
    `${step} A reply to a comment goes to the first comment of its thread; for the discussion itself, leave out \`to\`:${inStep(DISCUSSION_REPLY)}`,
  ];
}

const STEPS: Record<string, ((item: Item, terms: ProjectTerms) => string[]) | undefined> = {
  investigate: (item, terms) => [
    "Find the code concerned on the latest default branch, and look for related issues, pull requests and commits.",
    "Reproduce the problem if you can.",
    "Report the cause with file and line, and the smallest fix. Stop there, unless you were told to fix it.",
    `Once you are told to, fix it and add a test. ${checksOf(item, terms)} ${item.detail.thenReply && !terms.asksFirst ? "Open" : "Ask before you commit, and before you open"} a pull request that refers to the link.`,
    ...replyStep(item),
  ],
  fix: (item, terms) => [
    "Reproduce the problem, with a failing test if you can, and then fix its cause.",
    checksOf(item, terms),
    ...replyStep(item),
    "Report what changed and why.",
  ],
  // The required checks may rewrite files, which a review must not.
  review: (item) => [
    "Read the whole diff, and check it against the code around it and the project's instructions.",
    `Try to break it: look for edge cases, regressions and missing tests. ${checksOf(item, {})}`,
    "Report what you found, worst first, with file and line. Change nothing until you are asked to.",
  ],
};

export function reviewBranch(item: Item, terms: ProjectTerms): Skill {
  return {
    name: "review-branch",
    description: "Review the changes of a branch or a pull request, and report what is wrong.",
    body: numbered([
      `Take the pull request or branch that was named, or else the current branch, and compare it with the point where it left ${terms.branch}.`,
      ...(STEPS.review?.(item, terms) ?? []),
    ]),
    typed: true,
    argument: "[branch or pull request]",
  };
}

/** The request as people type it, where most of them type the same words around the link. */
function sharedRequest(item: Item): string {
  const [first = "", ...others] = facts(item, "prompts").map((prompt) =>
    prompt.replace(LINK, "the given link"),
  );
  const isShared = others.length > 0 && others.every((other) => other === first);
  return isShared && !/[…[]/.test(first) && first.split(" ").length > 5 ? first : "";
}

/** Of the things that a link can lead to, only a pull request has a known way to its diff. */
export function lacksDiff(item: Item): boolean {
  const kind = /^review a linked (.+)/.exec(fact(item, "task"))?.[1];
  return kind !== undefined && kind !== "pull request";
}

/** For a task such as "investigate a linked issue". */
export function linkTask(item: Item, terms: ProjectTerms): Skill | null {
  const task = fact(item, "task");
  const [, verb = "", kind = ""] = /^(\w+) a linked (.+)/.exec(task) ?? [];
  const steps = STEPS[verb]?.(item, terms);
  if (!steps) return null;
  const readers = facts(item, "readers").filter((command) => !command.includes("[masked"));
  const openers = readers.length > 0 ? readers : [exactFact(item, "opener")].filter(Boolean);
  const skill = exactFact(item, "skill");
  const withGh = item.detail.usesGh && GH_OPENERS[kind];
  // The sessions show that the command opens it, and not how much of it the command prints.
  const start =
    openers.length > 0 && !withGh ? `Start with ${listed(openers.map((one) => code(one)))}. ` : "";
  const read = `${start}Read all of the ${kind}, comments included${withGh || "."}`;
  return {
    name: `${verb}-${kind.toLowerCase().replaceAll(" ", "-")}`,
    description: `${capitalise(task)}. Use it when you are given such a link to ${verb}.`,
    body: [
      sharedRequest(item) || `${capitalise(verb)} the ${kind} at the given link.`,
      numbered([read, ...steps]),
      skill && `Use the skill ${code(skill)} for the steps that it covers.`,
    ]
      .filter(Boolean)
      .join("\n\n"),
    typed: true,
    argument: "<link>",
  };
}
