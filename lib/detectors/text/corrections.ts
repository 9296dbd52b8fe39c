import { contentWords, sentences } from "./content-words";
import { isParticular, saysSomething } from "./everyday";

const CUES = [
  /^(?!no (?:problem|worries|errors?|luck|idea|rush)\b|not (?:sure|yet|bad)\b|wait (?:for|until)\b|stop the\b|again \w)(?:no|nope|wrong|stop|wait|actually|again|not)\b[\s,.!:—-]/i,
  /^.{1,60}, not (?!(?:sure|yet|now|bad|really|working|much|even|just|only|that|too|all|every\w*|any\w*)\b)\S|\b(?:this|that) is (?:wrong|incorrect)\b/i,
  /\b(?:can|could|would) you (?:please )?(?:not|stop)\b|(?:^|\bplease )(?:(?:quit|avoid|refrain from) \w+ing|remember to)\b/i,
  /\bI(?:['’]ve| have) (?:already )?(?:told you|asked|said)\b|\bfor the (?:second|third|last|\w+th) time\b|\bI prefer\b/i,
  /\byou(?:['’]re| are) (?:still \w+ing|\w+ing\b.{0,60}\bagain)\b|\byou should (?:use|be using)\b/i,
  /(?:^|[,;:—-]\s*|\b(?:please|and|but|we|you)\s+)(?:don['’]?t|do not|never|always|stop \w+ing)\b(?! (?:know|think|see|understand|worry|mind|care|have|get|seen|heard|\w*[^\Ws]s)\b)/i,
  /\bI (?:already |just )?(?:told you|said|asked (?:you|for))\b|\bhow many times\b|\bas I (?:said|mentioned)\b/i,
  /\byou (?:forgot|missed|ignored|keep|broke|didn['’]?t|did not|shouldn['’]?t|should(?: not|['’]ve| have)|were supposed)\b/i,
  /\bwhy (?:did|are|do|would|didn['’]?t) you\b|\bthat['’]?s (?:not|wrong)\b|\bnot what I\b/i,
  /\buses? \S+(?: \S+){0,3},? (?:not|instead|rather than)\b|\b(?:we|this (?:project|repo)) (?:only )?uses?\b/i,
  /(?<!要)不要|(?<!对)不对|不准|不许|禁止|改用|记得|[，,] ?不是|(?<![特分区类级识性告])别[用再加改写动删]|错了|我说过|说了|说过|而不是|不应该|应该用|请用|你又|怎么又|你忘|为什么你|不是让你|^不[，,是]|用[中英]文|[说讲]中文/,
  /\b(?:answer|reply|respond|write|speak) (?:to me )?in (?:Chinese|English|Spanish|Portuguese|French|German|Japanese|Korean|Russian)\b/i,
  /\b(?:te dije|no uses|en vez de|não use|em vez de|je t['’]ai dit|n['’]utilise pas|au lieu de|^nein|nicht \S+ (?:verwenden|benutzen))\b|не (?:используй|надо|нужно|делай)|я же (?:говорил|просил)|ではなく|ないで(?:ください)?[。！]?$|지 ?마|말고|日本語で|한(?:국어|글)로/i,
];

/** Prompts that a client composes and logs as if they were typed. */
const COMPOSED =
  /^(?:Implement the following plan|Implement the plan|PLEASE IMPLEMENT THIS PLAN|Tool loaded|This session is being continued|Continue from where you left off|Base directory for this skill|# (?:Context from my IDE|AGENTS\.md|Files mentioned)|<[a-z][\w-]*[ >]|\[Request interrupted|\[?\s*\{\s*"|\/[\w:-]+(?:\s|$))/;

/** What the buttons of Conductor and Codex send. */
const BUTTONS = [
  "Fix the failing CI actions. I've attached the failure logs.",
  "Review the current code changes (staged, unstaged, and untracked files)",
];

/** With these, even routine words make a rule: "never push" is one, "no, push it" is not. */
const LASTING =
  /\b(?:don['’]?t|do not|never|always|forgot|(?:stop|quit|avoid|refrain from) \w+ing|remember to|why did you)\b|记得|不要|不准|不许|禁止|别|你忘/i;

/** Whoever says this means it for every later session too. */
const FOR_GOOD =
  /^(?:please |we )?(?:never (?!mind|seen|heard|\w+ed\b|had|did|got|made|ran|said|saw)|always (?:use|run|ask|create|make|open|check|write|add|keep)\b|(?:don['’]?t|do not) ever |from now on\b)|^(?:以[后後]|永[远遠])(?:都)?(?:不要|别|別)/i;

export function isForGood(correction: string): boolean {
  return correction.length <= 120 && FOR_GOOD.test(correction) && !/[?？]/.test(correction);
}

const MAX_CORRECTION_CHARS = 600;

export function isComposed(text: string): boolean {
  const start = text.trimStart();
  return COMPOSED.test(start) || BUTTONS.some((prompt) => start.startsWith(prompt));
}

const SETS_A_TASK =
  /^(?:(?:ok(?:ay)?|now|please|let['’]?s|can you|could you|then),? )*(?:check|review|look (?:at|into)|investigate|analy[sz]e|explain|summari[sz]e|show|list|find|fix|address|reply|implement|add|create|update|draft)\b|^(?:[请請]|[帮幫]我)?(?:[检檢]查|看看|看一下|分析|修[复復]|[实實][现現]|添加)/i;
/** These say how the work is to be done, or set it against what the agent was doing. */
const REDIRECTS =
  /\b(?:instead|rather|first|before|only|not|without|using|via|yourself)\b|n['’]t\b|先|只|不|用/i;

/** People also stop the agent just to give it the next task. */
export function isPlainRequest(text: string): boolean {
  return SETS_A_TASK.test(text.trimStart()) && !REDIRECTS.test(text);
}

function hasCorrectionCue(sentence: string): boolean {
  return CUES.some((cue) => cue.test(sentence));
}

/**
 * The span of a prompt that corrects the agent. After an interrupt or a denial (`provoked`), whatever is typed
 * is a correction, also a question.
 */
export function correctionIn(text: string, provoked: boolean): string | undefined {
  if (text.length > MAX_CORRECTION_CHARS || isComposed(text)) return undefined;
  const parts = sentences(text);
  const cued = parts.find(hasCorrectionCue);
  if (!cued && !provoked && !hasCorrectionCue(text)) return undefined;
  const span = cued && parts.length > 2 && contentWords(cued).length >= 2 ? cued : text.trim();
  const meaningful = LASTING.test(span) ? saysSomething(span) : isParticular(span);
  return meaningful && (cued || contentWords(span).length >= 2) ? span : undefined;
}
