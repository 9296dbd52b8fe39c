import { wordSet } from "./word-set";

const STOP_WORDS =
  wordSet(`a about actually add after again all already also always am an and any anything are as at back
  be because been before being both but by can cant could did didnt do does doesnt doing done dont each else even ever
  every first follow following for from get give go going good got had has have hello here hey hi hmm how i id if ill im
  in instead into is isnt it its ive just keep know let lets like look looks make many may maybe me mean meant more much must my
  need needs never new next no nope not nothing now of off oh ok okay on once one only or other our out over please
  project put rather really remember repo right said same say see seem seems shall should shouldnt so some something still stop sure take
  tell than thank thanks that thats the their them then there theres these they thing things think this those time times to told too try
  up us use used uses using very wait want was way we well were what whats when where which while who why will with without
  wont would wrong yeah yep yes yet you your youre continue proceed ahead great perfect nice fine sorry
  lgtm cool awesome alright thx pls sounds`);

const SAME_MEANING: Record<string, string> = {
  analyse: "investigate",
  analyze: "investigate",
  triage: "investigate",
  prs: "pr",
};

const CHINESE_FILLER =
  /不要|不是|不对|不用|应该|可以|一下|这个|那个|这里|我们|你们|已经|使用|而是|然后|继续|项目|说过|记得|记住|什么|怎么|[的了吗呢吧啊是我你他它请别不用要把在和也都就又再这那给帮好对]/g;
const TOKEN = /\p{Script=Han}+|[^\P{L}\p{Script=Han}](?:[^\P{L}\p{Script=Han}]|\d|[_.-](?=\w))*/gu;
/** Japanese and Korean put their particles right after a command's name. */
const AFTER_LATIN =
  /(?<=[a-z\d])(?=[\u3040-\u30ff\uac00-\ud7af])|(?<=[\u3040-\u30ff\uac00-\ud7af])(?=[a-z])/g;
const MAX_WORDS = 24;

export const LINK = /https?:\/\/\S+/g;

function stem(word: string): string {
  if (word.length < 5 || !/^[a-z]+$/.test(word)) return word;
  return word.replace(/(?:ing|ed|es|(?<!s)s|e)$/, "").replace(/([^ls])\1$/, "$1");
}

/** The words that carry a text's meaning, sorted. Chinese has no spaces, so it gives pairs of characters. */
export function contentWords(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replace(LINK, " ")
    .replace(/['’]/g, "")
    .replace(CHINESE_FILLER, " ")
    .replace(AFTER_LATIN, " ");
  const words = new Set<string>();
  for (const [token] of plain.matchAll(TOKEN)) {
    if (words.size >= MAX_WORDS) break;
    if (/^\p{Script=Han}/u.test(token)) {
      const chars = [...token];
      chars.slice(1).forEach((char, index) => words.add(`${chars[index]}${char}`));
    } else if (token.length > 1 && token.length < 40 && !STOP_WORDS.has(token))
      words.add(stem(Object.hasOwn(SAME_MEANING, token) ? (SAME_MEANING[token] ?? token) : token));
  }
  return [...words].slice(0, MAX_WORDS).sort();
}

/** A key of words from before names were parted from their particles, as it reads today. */
export function withNamesApart(key: string): string {
  if (key.search(AFTER_LATIN) < 0) return key;
  const words = key.split(" ").flatMap((word) => (word.search(AFTER_LATIN) < 0 ? word : contentWords(word)));
  return [...new Set(words)].sort().join(" ");
}

/** Each one is an exact span of the text. */
export function sentences(text: string): string[] {
  return text
    .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|re|incl|approx)\.)\s+|(?<=[。！？])|\n/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}
