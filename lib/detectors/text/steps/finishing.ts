// What belongs to a change before the agent hands it over.
import { either } from "../either";
import { belongsToTests, isProse } from "../paths";
import type { FollowUp } from "./follow-up";

/** Recognises a line of instruction that has the agent run the tests as a matter of course. */
export const ASKS_FOR_TESTS =
  /^(?!.*(?:\bnot|\bnever|n['’]t) (?:run|default|spend)\b)(?=.*\b(?:before|after|always|must)\b).*\brun\b[^.]{0,30}(?:\b|py)tests?\b/i;

const CHANGELOG = /change|release|history|news/i;
/** A plan is finished one day, and notes for the agent document nothing for users. */
const DOCUMENT =
  /^(?![~/]|.*(?:change|release|roadmap|todo|CLAUDE|AGENTS|\b(?:plans?|specs?)\/)).*(?:\.(?:mdx?|rst|adoc)$|schema|openapi|\.example)/i;
const RUNS_THE_APP =
  /e2e|playwright|cypress|smoke|^(?:curl|open|docker|node|python3?|(?:cargo|go|dotnet) run) |^\.\/|\b(?:dev|start|serve)\b/i;

const DOCS = String.raw`(?:\bdocs?\b|documentation|documents|readme)`;
const DOCS_BEHIND = either(
  String.raw`\b(?:stale|outdated) ${DOCS}`,
  String.raw`${DOCS}.{0,100}\b(?:stale|outdated|out of (?:date|sync)|up[- ]to[- ]date)\b`,
  String.raw`\b(?:audit|gaps?)\b.{0,60}${DOCS}`,
  String.raw`\bupdate\b.{0,12}${DOCS}.{0,40}\b(?:recent|latest) changes`,
);

export const FINISHING: FollowUp[] = [
  {
    id: "update-the-changelog",
    task: "update the changelog or the release notes",
    asks: /\b(?:updat|add|miss|forg[eo]t)\w*\b.{0,60}(?:change ?log|release ?notes)|(?:更新|补充|補充).{0,10}(?:changelog|[变變]更日[志誌]|更新日[志誌])/i,
    // Making a release is a task of its own.
    unless: /\brelease\/|\b(?:bump|tag|publish)\b/i,
    said: /\b(?:update|add|record|keep)\b[^.]{0,60}(?:change ?log|release ?notes)/i,
    oldKey: /changelog|releasenot/,
    files: CHANGELOG,
    deed: { edits: CHANGELOG, reads: CHANGELOG, runs: /change(?:log|set)|towncrier|git-cliff/i },
    title: (files) => `Have the agent keep ${files || "the changelog"} up to date unasked`,
    rule: (files) =>
      `Record each change that users will notice in ${files || "the changelog"}, in the same commit.`,
  },
  {
    id: "update-the-docs",
    task: "update the documentation, or to find where it had fallen behind",
    asks: either(
      /\b(?:updat(?!e[sd]\b)|missed|forgot)\w*\b.{0,50}(?:readme|\bdocs?\b|documentation)|\b(?:docs|documentation|readme)\b.{0,30}\bupdated?\b|\badd\b.{0,100}\bto the (?:readme|docs|documentation)\b|\badd (?:an? )?(?:section|note)\b.{0,20}\bin the (?:readme|docs)\b|\b(?:mention|document) (?:\w+ )?in (?:the |\w+ )?(?:readme|docs)\b|\bneeds? docs\b|(?:更新|整理到).{0,10}(?:readme|docs|文[档檔件])|(?:readme|ドキュメント|문서).{0,4}(?:更新し|업데이트)/i,
      DOCS_BEHIND,
    ),
    catchesUp: DOCS_BEHIND,
    // Choosing a place for a note, or asking for ideas, leads to the same edits, but no change left them behind.
    // Nor does a change make a plan stale.
    unless:
      /\bplans\b|, or (?:update|add)\b|\b(?:readme(?:\.md)?|docs),? (?:not|rather than|instead of) (?:in |to )?\S+\.md\b|\bwhere (?:to|should|do)\b|\bbrainstorm|\bideas\b|\bwhat (?:else )?(?:can|could)\b/i,
    said: /^(?!.*\bupdate (?:this file|(?:this )?(?:claude|agents)\.md))(?=.*\b(?:always|must|before|after|when|each|every)\b).*\b(?:update|keep)\b[^.]{0,30}(?:readme|\bdocs\b|documentation)/i,
    oldKey: /^(?=.*\bupdat)(?=.*(?:readm|\bdocs?\b|documentation))/,
    afterWork: true,
    files: DOCUMENT,
    deed: { edits: DOCUMENT },
    lasts: "work",
    title: (files) => `Have the agent update ${files || "the documentation"} with the code`,
    rule: (files) =>
      `When you add or change a feature, an option, a command or other documented behaviour, update ${files || "the documentation"} in the same change.`,
  },
  {
    id: "try-it-for-real",
    task: "try the change for real",
    asks: /\b(?:run|do (?:an?|some)|did you|perform|try|verify|validate|test) .{0,40}\b(?:(?:e2e|end[- ]to[- ]end)(?! coverage)|uat|smoke[- ]test\w*|for real|manual(?:ly(?:\W*$| and| to)| (?:test|verif|check)\w*)|visual(?:ly| test\w*)|in (?:the|a) browser|(?:real|live|actual) (?:run|test|api|server|provider|model|data)\w*)\b|\b(?:please|you|run|do)(?: the| a)? dogfood|\bvalidate (?:that )?it works\b|\b(?:confirm|verify) (?:\w+ ){1,3}(?:still|actually|really) works\b|(?:^|\band )dogfood (?:it|this)\b|\b(?:did|have) you (?:actually |manually )?(?:test|tr[yi]|verif)\w* (?:it|this|that(?=\W*$| works))\b|\bmanually (?:test|verify)\b|[实實][际際](?:跑|[测測][试試]|[运運]行)|端到端/i,
    said: /^(?=.*\b(?:before|must|always)\b).*\b(?:manual(?:ly)?\b.{0,20}\b(?:test|verif|e2e|uat)|(?:always|must) dogfood|dogfood\b[^.]{0,80}\bbefore\b|end.to.end\b.{0,30}\b(?:done|complete|merg))/i,
    oldKey: /\b(?:e2e|uat|dogfood)\b/,
    afterWork: true,
    needs: "terms",
    deed: { runs: RUNS_THE_APP, uses: /playwright|puppeteer|browser|chrome|preview|simulator/i },
    lasts: "edit",
    title: () => "Have the agent try its change for real before it says that it is done",
    rule: () =>
      "Before you say that the work is done, run the changed feature end to end as a user would, and report the command and its result.",
  },
  {
    id: "add-tests",
    task: "add tests for its change",
    asks: /\b(?:add|write|include|need|missing)\b (?:\w+ ){0,2}(?:unit |regression |e2e )?tests?\b(?! (?:data|users?|accounts?|mode|script|command|step|job))|\b(?:improve|increase) (?:the )?(?:test )?coverage\b|\bwe should (?:probably |also )?(?:have tests|test that)\b|(?:[补補加]|添加).{0,4}[测測][试試]/i,
    afterWork: true,
    said: /\b(?:add|write|include)\b[^.]{0,20}\btests?\b[^.]{0,20}\b(?:each|every|all|any)\b|\b(?:each|every|all) (?:new )?(?:change|feature|fix|code)\w* (?:must|should|needs?)\b[^.]{0,20}\btests?\b|^\W*(?:always )?(?:add|write) tests for new\b|\btests (?:must |should )?(?:go|ship|come|land|belong) (?:together |along )?with\b/i,
    needs: "terms",
    deed: { edits: { test: belongsToTests }, writes: /^\+\s*#\[(?:\w+::)?test\b/m },
    lasts: "work",
    title: () => "Have the agent add tests with each change",
    rule: () => "Add or update a test with each fix or feature, in the same commit.",
  },
  {
    id: "run-the-checks",
    task: "run the tests or the linter",
    asks: /\b(?:did|have) you (?:actually |even )?r[ua]n (?:all )?(?:the )?(?:tests|lint\w*|type.?check\w*)|\b(?:forgot to|didn['’]?t|did not) run (?:the )?(?:tests|lint)|\brun all (?:the )?tests\b|^(?:please |now |can you )?run (?:the )?(?:full )?(?:tests|test suite|lint(?:er)?|type.?check)\b/i,
    afterWork: true,
    said: ASKS_FOR_TESTS,
    needs: "check",
    deed: { checks: true },
    lasts: "edit",
    title: () => "Have the agent run the checks before it says that it is done",
    rule: () => "Run the tests and the linter after your last edit, and report their results.",
  },
  {
    id: "keep-going",
    task: "go on with work that it had left unfinished",
    asks: /^(?:please )?(?:continue|keep going|carry on|go on|[继繼][续續]|続けて)(?: please)?[.!。]?$/i,
    said: /\b(?:not|never|n['’]t) (?:stop|pause)\b[^.]{0,40}\b(?:until|between|to ask)\b|\bkeep going until\b/i,
    opposed: /\b(?:stop|pause|wait)\b[^.]{0,40}\b(?:after|between) (?:each|every)\b/i,
    afterWork: true,
    afterStop: true,
    deed: { edits: { test: (path) => !isProse(path) } },
    title: () => "Have the agent finish an agreed plan without stopping",
    rule: () =>
      "Once a plan is agreed, work through all of its steps. Stop early only for a decision that is not yours to make.",
  },
  {
    id: "restart-the-app",
    task: "rebuild or restart the app so that its change could be tried",
    asks: /^(?:(?:ok(?:ay)?|now|please|let['’]?s|can you|then),? )*(?:re-?build|restart|relaunch|re-?install)(?: and \w+)?(?: (?:the |my )?(?:dev )?(?:app|server|backend|frontend|binary|containers?|extension)\b|\W*$)|^(?:[请請]|[帮幫]我)?重(?:新)?(?:[启啟]|[编編][译譯])/i,
    said: /^(?=.*\b(?:after|always|must)\b).*\b(?:re-?build|restart|re-?install) (?:and \w+ )?the (?:\w+ )?(?:app|server|backend|binary|containers?|extension)\b/i,
    opposed: /\b(?:not|never|n['’]t) (?:re)?(?:start|run|build)\b[^.]{0,20}\b(?:server|app)\b/i,
    afterWork: true,
    deed: { runs: /\b(?:(?:re)?(?:start|build|install)|xcodebuild|dev|serve|up|run|p?kill|open)\b/ },
    lasts: "edit",
    title: () => "Have the agent rebuild and restart the app after its change",
    rule: () =>
      "After a change that has to be tried by hand, rebuild and restart the local app before you hand over, and say that the new version is running.",
  },
];
