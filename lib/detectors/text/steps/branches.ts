// Branches, pushes and releases.
import { either } from "../either";
import type { FollowUp } from "./follow-up";

/** Recognises a line of instruction that has the agent ask before it commits or pushes. */
export const ASKS_BEFORE_COMMIT =
  /\b(?:ask|confirm\w*|approval|permission)\b[^.]{0,40}\bbefore (?:you )?(?:commit|push)|\b(?:never|not|n['’]t) (?:commit|push)\b[^.]{0,30}\b(?:unless|until|without)\b[^.]{0,30}\b(?:ask|told|approv|permission|confirm)/i;

/** As a branch, and not as in "the main menu". */
const DEFAULT_BRANCH = String.raw`(?:main|master)\b(?= branch\b|\W*$|[,.;]| (?:and|then|again|we|first|please|now|too)\b)`;
export const DELETES_BRANCHES =
  /\b(?:delete|clean ?up|prune|remove)\b (?:\w+ ){0,2}(?:stale|merged|gone|orphaned) (?:local )?(?:branches|worktrees)\b|\bmerged\b.{0,40}\b(?:delete|clean ?up) (?:the )?(?:local )?branch/i;
export const RETURNS = new RegExp(
  String.raw`\b(?:(?:back|return|switch) to|check ?out|ff|fast[- ]forward) (?:the )?(?:latest )?${DEFAULT_BRANCH}|切回 ?(?:main|master|主分支)`,
  "i",
);
const VERSIONED = /(?:package\.json|\.toml|version[\w.]*|changelog[\w.]*)$/i;

export const BRANCHES: FollowUp[] = [
  {
    id: "work-in-a-worktree",
    task: "work in a worktree",
    upFront: true,
    asks: /\b(?:in|use|create|make)\b (?:an? )?(?:new |git |separate |fresh )?worktree\b/i,
    said: /\b(?:always|must)\b[^.]{0,30}\b(?:use|create|work in)\b[^.]{0,20}\bworktree|\b(?:use|create)\b[^.]{0,20}\bworktree\b[^.]{0,40}\b(?:every|each|all)\b/i,
    takenBy: /^git worktree add\b/,
    deed: { runs: /^git worktree add\b/, uses: /worktree/i },
    lasts: "session",
    title: () => "Have the agent start a worktree without being told",
    rule: () =>
      "Unless you are told otherwise, create a git worktree on a new branch before you edit, and work there.",
  },
  {
    id: "work-on-a-branch",
    task: "work on a branch",
    upFront: true,
    asks: /\b(?:in|on|use|with|create|cut|checkout|make|[开開])\b (?:an? )?(?:feature|new) branch|\b(?:create|cut) a branch\b|\bnot (?:on |to |direct(?:ly)? )(?:master|main)\b|[开開].{0,3}(?:分支|branch)/i,
    said: /\b(?:never|don't|do not|must|always)\b[^.]{0,50}(?:\b(?:commit|push|work)\w*\b[^.]{0,20}\b(?:main|master)\b|(?:feature|new) branch)/i,
    // The old branch is finished.
    unless: /\bmerged\b/i,
    oldKey: /\bbranch\b.*\bfeatur/,
    takenBy: /^git (?:checkout -b|switch -c)\b/,
    deed: { runs: /^(?:git (?:checkout -[bB]|switch -[cC]|worktree add)|gh pr (?:create|checkout))\b/ },
    lasts: "session",
    title: () => "Have the agent start a branch without being told",
    rule: () =>
      "Unless you are told otherwise, create a branch before you edit or commit, and keep your commits off the default branch.",
  },
  {
    id: "start-from-the-latest",
    task: "bring its checkout up to date",
    upFront: true,
    asks: /\b(?:pull|fetch|checkout|on|pulled)\b (?:the )?latest(?: (?:master|main|changes|first|from origin)\b|[,.]|$)|\bcatch up (?:to|with) (?:master|main)\b|\brebase (?:on|onto|from) (?:origin\/)?(?:master|main)\b/i,
    // That tidies up after the work.
    unless: either(/\b(?:once|when) (?:you(?:['’]re| are) )?done\b|\bclean ?up\b/, RETURNS),
    said: /\b(?:before (?:you )?(?:start|begin|branch|creat)|always|start)\w*\b[^.]{0,40}\b(?:git (?:fetch|pull)|pull the latest)\b|\b(?:git (?:fetch|pull)|pull the latest)\b[^.]{0,30}\b(?:first|before (?:you )?(?:start|begin|branch|creat))/i,
    deed: { runs: /^git (?:fetch|pull|rebase)\b/ },
    title: () => "Have the agent fetch the default branch before it starts",
    rule: () => "Fetch the default branch before you start, and base your work on its latest commit.",
  },
  {
    id: "push-the-work",
    task: "commit or push what it had left behind",
    asks: /\b(?:did|have) you (?:commit|push)|\b(?:didn['’]?t|did not|haven['’]t|forgot to) (?:commit|push)|\bwhy (?:is it )?(?:unstaged|uncommitted)|你[没沒](?:有)?(?:提交|推送)/i,
    afterWork: true,
    opposed: ASKS_BEFORE_COMMIT,
    deed: { runs: /^git push\b/ },
    lasts: "edit",
    title: () => "Have the agent push its fixes",
    rule: () => "When you fix a branch that is under review, commit and push the fix.",
  },
  {
    id: "clean-up-branches",
    task: "go back to the default branch or clean up finished branches",
    asks: either(DELETES_BRANCHES, RETURNS),
    // That merges the work, or is about undoing it.
    unless: /\b(?:merge|push|revert|reset|rebase|port)\b.{0,20}\bback to\b/i,
    command: "updates the default branch and deletes the local branches and worktrees whose work is merged",
    helper: /(?:clean|prune|tidy)[\w-]*(?:branch|gone)|post-?merge/i,
    deed: { runs: /^git (?:checkout|switch|pull|branch|worktree)\b/ },
    title: () => "Add a command that returns to the default branch and cleans up merged ones",
  },
  {
    id: "resolve-conflicts",
    task: "merge the default branch and resolve the conflicts",
    asks: /\b(?:fix|resolve) (?:the |any |all )?(?:merge |rebase )conflicts?\b|\bmerge (?:origin\/)?(?:main|master)\b.{0,15}\b(?:into|and fix conflicts)\b|(?:解[决決]|[处處]理).{0,4}(?:合[并併])?[冲衝]突/i,
    command:
      "merges the latest default branch into the current one, resolves the conflicts and runs the checks",
    helper: /conflict|rebase|sync-?(?:branch|main)/i,
    deed: { runs: /^(?:git (?:merge|rebase|pull|add)|gh pr update-branch)(?: |$)/ },
    title: () => "Add a command that brings a branch up to date",
  },
  {
    id: "make-a-release",
    task: "make a release",
    asks: /^(?:(?:ok(?:ay)?|now|please|let['’]?s|can you|then),? )*(?:(?:cut|create|make|do|prepare|publish|tag) (?:an?|the) (?:new )?(?:(?:patch|minor|major) )?release\b(?! (?:notes?|build|branch|workflow|script|plan))|bump (?:the )?(?:(?:patch|minor|major) )?version\b(?! of)|release (?:a new version|v?\d+\.\d+))|[发發][布佈]?(?:一?[个個])?新版本/i,
    command:
      "holds the steps of a release: the version, the changelog, the checks, the tag and the publishing",
    helper: /release|publish|bump/i,
    deed: { runs: /\b(?:tag|release|publish|version|bump)\b/, edits: VERSIONED, uses: /release|publish/i },
    title: () => "Add a command that makes a release",
  },
];
