// Reviews, pull requests, and who does which step.
import { either } from "../either";
import type { Deed, FollowUp } from "./follow-up";

const REVIEWER = String.raw`(?:code ?rabbit\w*|copilot|greptile|bugbot|sourcery|qodo|the reviewers?)`;
const MODEL = String.raw`(?:sonnet|opus|haiku|fable|gpt-?\d)`;
const REVIEWS: Deed = {
  runs: /^(?:git (?:diff|show)|gh pr (?:diff|view))\b|review/,
  uses: /review/i,
  delegates: true,
};

export const REVIEWING: FollowUp[] = [
  {
    id: "review-again",
    task: "review its change again",
    asks: /\b(?:another|second|more|multiple) (?:rounds? of (?:code )?review|reviews?\b)|\breview (?:it )?again\b|\bre-review\b|再.{0,3}(?:review|[审審]查)/i,
    said: /\breview loop\b|\b(?:repeat|re-?review)\b[^.]{0,40}\buntil\b/i,
    oldKey: /\breview\b.*\bround\b/,
    deed: REVIEWS,
    title: () => "Have the agent repeat its review until nothing is left",
    rule: () =>
      "After you fix what a review found, run the next round of review without being asked. Call the change ready only when a round finds nothing to fix.",
  },
  {
    id: "review-the-change",
    task: "have its change reviewed",
    asks: /\b(?:run|do|perform|kick off|spawn) (?:(?:an?|the|all|your) )*(?:(?:adversarial|thorough|quick|full|code|self)[- ])*reviews?\b(?! (?:again|comments?|feedback)| of (?!it\b|this|your|the (?:pr|change|diff|branch)))|\breview your (?:own )?(?:changes|work|code)\b|\bself[- ]review\b/i,
    said: /\b(?:before|after)\b[^.]{0,60}\b(?:run|do|request)\b[^.]{0,20}\breview\b|\b(?:run|do)\b[^.]{0,20}\breview\b[^.]{0,40}\b(?:before|after)\b|\bself[- ]review\b/i,
    oldKey: /^(?!.*\bround\b)code\b.*\breview\b/,
    afterWork: true,
    deed: REVIEWS,
    title: () => "Have the agent review its change before it hands it over",
    rule: () =>
      "Before you call a change ready, run a code review of its whole diff, fix what is valid, and report the rest.",
  },
  {
    id: "review-a-branch",
    task: "review a branch or a pull request",
    asks: /(?:^|\b(?:you|please|now|and) )review (?:(?:all )?(?:the |my |our )?(?:changes|code|diff) (?:in|on|of) )?(?:(?:this|the|my) (?:local |current |whole )?(?:branch|pr|pull request)\b(?!['’]s| (?:\w+ )?(?:comments?|feedback|description|title|template|names?))|(?:pr|pull request) #?\d)/i,
    // With a link, it is a task that takes the link.
    unless: /https?:\/\//,
    oldKey: /^branch\b.*\breview$/,
    command: "reviews the changes of a branch or a pull request, by the criteria that the team cares about",
    helper: /\/(?:code-?|pr-)?review(?:er|-(?:pr|branch|changes|code))?(?:\.md|\/SKILL)/i,
    deed: REVIEWS,
    title: () => "Add a command that reviews a branch or a pull request",
  },
  {
    id: "choose-the-model",
    task: "hand a step to a certain model",
    asks: either(
      String.raw`\b(?:delegate|implement|review|plan|analy[sz]|investigat|execut)\w*\b[^.]{0,40}\b(?:with|to|using) ${MODEL}`,
      String.raw`\b${MODEL}[\w. ]{0,4} (?:as (?:an? )?)?sub-?agents?\b`,
    ),
    said: either(String.raw`\b(?:delegate|sub-?agents?)\b[^.]{0,60}\b${MODEL}`),
    needs: "terms",
    deed: { delegates: true },
    title: () => "Say once which model does which step",
    rule: () =>
      "Hand the analysis, the implementation and the review each to its own model, without being asked.",
  },
  {
    id: "use-the-template",
    task: "use the pull request template",
    asks: /\b(?:us(?:e|ing)|follow(?:ing)?|with|per) (?:the |our )?(?:pr|pull[- ]request) template\b|\bpr[^a-z]{0,8}模[板版]|模[板版][^a-z]{0,6}pr\b/i,
    said: /pull_request_template|\b(?:pr|pull request) template\b/i,
    deed: { runs: /^(?:gh pr|glab mr) (?:create|edit|update)\b/, uses: /(?:create|update)_pull_request/ },
    title: () => "Have the agent use the pull request template unasked",
    rule: () =>
      "Write each pull request's description from the repository's pull request template: `gh pr create --body` does not apply it for you.",
  },
  {
    id: "update-the-pull-request",
    task: "bring a pull request's title or description up to date",
    asks: /\b(?:update|fix)\b (?:the )?(?:(?:pr|pull request)(?:['’]s)? (?:title|description|body)|title and description)\b/i,
    said: /\b(?:update|keep)\b[^.]{0,20}\b(?:pr|pull request)\b[^.]{0,20}\b(?:description|body)\b/i,
    takenBy: /^gh pr edit\b.*\s(?:--body|--title|-[bFt]\b)/,
    deed: { runs: /^(?:gh pr edit|glab mr update|gh api .*PATCH)\b/, uses: /update_pull_request/ },
    title: () => "Have the agent keep its pull request's description up to date",
    rule: () =>
      "When you push to an open pull request, update its title and description to match what it now holds.",
  },
  {
    id: "address-review-feedback",
    task: "address the review feedback on a pull request",
    asks: either(
      /\b(?:address|fix|resolve|handle|check|read|see|look at|review(?= (?:the )?(?:pr|copilot|coderabbit)))\b.{0,25}\b(?:(?:pr|review|reviewer|copilot|coderabbit|greptile|bugbot|bot)(?:['’]?s)? (?:feedback|comments?)|(?:copilot|coderabbit|greptile|bugbot)(?:['’]?s)? (?:latest )?review|(?:feedback|comments) (?:on|in|from)\b.{0,12}(?:\bpr\b|#\d|pull request))|^(?:please )?address (?:the )?(?:feedback|comments)\b|[处處]理.{0,8}(?:[评評][审審]|review).{0,2}意[见見]/i,
      // People also just say that comments have come.
      String.raw`\b(?:comments?|points|feedback|reviews?)\b.{0,20}\b(?:from|by) ${REVIEWER}|\b${REVIEWER}(?:['’]s| (?:has|have|left|came)\b.{0,30})? comments?\b`,
    ),
    oldKey: /\baddress\b.*\bfeedback\b/,
    said: /\breview comments\b.{0,40}\b(?:must|address|resolve)|\b(?:address|resolve)\b[^.]{0,30}\breview (?:comments|threads|feedback)/i,
    deed: {
      runs: /^(?:gh (?:pr view|api)|glab (?:mr view|api))\b|comments/,
      uses: /review|comment|feedback|pull_request/i,
    },
    title: () => "Have the agent see a pull request through its review",
  },
];

export const isReview = ({ id }: FollowUp): boolean => id.startsWith("review-");
