import type { Observation, Pattern, Wording } from "../detector";
import { commonValues, tally } from "../text/details";
import { listed, quoted, shorten } from "../text/phrases";
import { cite, wastedTurn } from "./evidence";
import type { Step } from "./tool-step";

const MAX_CHARS = 60;
const FILLER =
  /\b(?:ok(?:ay)?|yes|great|good|now|then|please|pls|and|can|could|you|we|let['’]?s|it|this|that|these|them|the|a|an|all|your|our|changes?|work|up|to (?:the )?(?:remote|origin|pr))\b|[\s,.!?/&+]+|[请請吧]|[帮幫]我|一下|代[码碼]|[并並，。、]|して(?:ください)?|해 ?줘|하고/gi;
const STEPS: [step: string, asks: RegExp][] = [
  [
    "open a pull request",
    /\b(?:(?:create|make|open|submit|raise) (?:an? |the )?(?:draft )?)(?:pr|pull request)\b/i,
  ],
  ["push", /\bpush\b|推送|プッシュ|푸시/i],
  ["commit", /\bcommit\b|提交|コミット|커밋/i],
];

/** A prompt after the agent's edits that asks only for a commit, a push or a pull request. */
export function handingOver(step: Step, text: string): Observation[] {
  if (text.length > MAX_CHARS) return [];
  const steps = STEPS.filter(([, asks]) => asks.test(text));
  const rest = steps.reduce((left, [, asks]) => left.replace(asks, " "), text).replace(FILLER, "");
  if (steps.length === 0 || rest !== "") return [];
  const detail = { endings: steps.map(([name]) => name), prompt: shorten(text, MAX_CHARS) };
  return [{ key: "hand-over", evidence: cite(step), charges: wastedTurn(step), candidate: true, detail }];
}

/** People may want that turn, to look at the work first. So this is put as a choice, and nothing is drafted. */
export function wordHandingOver({ details, instructionFile }: Pattern): Wording {
  const usual = tally(details, "endings").filter(([, count]) => count * 3 >= details.length);
  const steps = STEPS.map(([name]) => name).filter((name) => usual.some(([one]) => one === name));
  const ending = listed(steps.toReversed());
  const prompts = commonValues(details, "prompt", 2);
  return {
    title: `Decide whether the agent should ${ending} without being told`,
    seen: `the agent stopped after its edits, and a person spent a turn on nothing but words like ${listed(prompts.map((text) => quoted(text)))}`,
    impact: "With a standing order, it would not have to be typed.",
    action: `Unless you want to see each change first, say in ${instructionFile} that a task ends when its checks pass, and that the agent is then to ${ending}.`,
    certainty: 0.55,
    weighs: "choice",
    detail: { endings: steps, prompts },
  };
}
