import type { Observation, Pattern, Wording } from "../detector";
import { contentWords, LINK, sentences } from "../text/content-words";
import { commonest, commonValues, facts } from "../text/details";
import { isParticular } from "../text/everyday";
import { FOLLOW_UPS } from "../text/follow-ups";
import { quoted, shorten, withWordsLike } from "../text/phrases";
import { citeAround } from "./evidence";
import type { Step } from "./tool-step";

const MAX_PROMPT_CHARS = 700;
/** Names how a task is to be done, as in "use the staging database" or "with full sign-off". */
const LEAD = String.raw`use(?! cases?\b)|using|follow|via|(?<=as )per|with`;
/** These also lead to such a name, once other prompts have shown that it is one. */
const WEAK_LEAD = String.raw`run|ensure|initiate|(?<=\b(?:use|using|with) (?:[\w-]+ ){2,3})and`;
const MANNER = new RegExp(
  String.raw`(?<!(?:not|n['’]t|never|we|I|to|they|can|could|will|would) )\b(?:${LEAD}|${WEAK_LEAD}) (?=((?:the |an? |our |your )?)([a-z][\w-]+) ([a-z][\w-]+)(?![\w/-]|\.\w))`,
  "gi",
);

/** After other words, "with" may only name what the task is about, as in "a bug with the login page". */
const SURELY_MANNER = /\b(?:use|using|follow|via|per|(?:it|this|that|them|implement\w*|ahead) with)$/i;

/** People speak of their tools for many reasons. */
const CLIENT = /\b(?:claude|codex|gemini|copilot|cursor|opencode)\b/i;

/** Ways of working that a prompt asks for by name, and that no list of usual steps could know. */
export function stockPhrases(step: Step, text: string): Observation[] {
  if (text.length > MAX_PROMPT_CHARS || text.search(MANNER) < 0) return [];
  return sentences(text).flatMap((sentence) => {
    if (/[?？]$/.test(sentence)) return [];
    return [...sentence.replace(LINK, "").matchAll(MANNER)].flatMap((match) => {
      const [lead, article = "", first = "", second = ""] = match;
      const isSure = SURELY_MANNER.test(match.input.slice(0, match.index + lead.trimEnd().length));
      const words = [first, second].flatMap(contentWords);
      const phrase = `${first} ${second}`;
      const isUsualStep = FOLLOW_UPS.some(({ asks }) => asks.exec(sentence)?.[0].includes(second));
      if (words.length < 2 || !isParticular(phrase) || isUsualStep || CLIENT.test(phrase)) return [];
      return {
        key: `with-${words.join("-")}`,
        evidence: citeAround(step, sentence, lead + article + phrase),
        candidate: true,
        detail: facts({ phrase, prompt: shorten(sentence, 200), isSure: isSure || undefined }),
      };
    });
  });
}

export function wordStockPhrase({ details, instructionFile }: Pattern): Wording | null {
  if (details.filter(({ isSure }) => isSure).length * 2 < details.length) return null;
  const phrase = commonest(details, "phrase");
  const prompts = commonValues(details, "prompt", 25);
  return {
    title: `Make ${quoted(phrase)} the default, so that nobody has to ask for it`,
    seen: `a person asked for ${quoted(phrase)} by name${withWordsLike(prompts)}`,
    impact: "As the default, it would not have to be typed.",
    action: `Say in ${instructionFile} what ${quoted(phrase)} stands for and which tasks call for it, and that the agent is to use it for those unasked.`,
    weighs: "light",
    detail: { phrase, prompts: prompts.slice(0, 3) },
  };
}
