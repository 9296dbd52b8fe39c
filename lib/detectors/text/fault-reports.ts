import { sentences } from "./content-words";
import { either } from "./either";

/** A fault that has outlasted a fix, or that a change brought. */
export const AGAIN = either(
  /\bstill (?:(?:is |does |do |did )?(?:not|n['’]?t)|(?:does|is|do|wo|ca)n['’]?t) (?:\w+ )?(?:work|fix|show|load|render|appear|display|right|correct|sufficient)/,
  /\bstill (?:broken|happen|crash|hang|freez|leak|fail|tim(?:es|ing) out|runs? into|the same\b|(?:very |too )slow|(?:seems to be |is )?an issue|(?:get|see|hav)(?:ing|e)? (?:the |this |that |an? )?(?:same|(?:\w+ ){0,2}(?:error|issue|problem|bug)))/,
  /\b(?:issue|problem|bug|error)s? (?:still (?:exists?|persists?|occurs?)|persists?|(?:is|are) (?:still there|back))|\b(?:is now|now it['’]s) broken\b|\bbroken again\b|\b(?:caused|introduced) an? (?:\w+ )?regression\b/,
  /^(?:the )?same (?:error|issue|problem)\b|^(?:that|it|this|the fix) (?:didn['’]?t|did not) (?:work|fix|help)|\b(?:you|that|your \w+) broke\b/,
  /\b(?:made|makes|see|notice) no difference\b|^(?:still )?no (?:difference|improvement)\b|^nothing (?:has )?changed\b|\b(?:after|since) your (?:last )?(?:change|fix|edit)s?\b.{0,60}\b(?:no longer|stopped|broke\w*|is gone)\b/,
  /你.{0,6}改.{0,40}(?:[没沒]了|[坏壞]了|[坏壞]掉|不[见見]了)|(?:好像|感[觉覺]|[还還]是)[没沒]有?(?:什[么麼])?(?:差|[变變]化|改善)/,
  /[还還]是(?:不行|[没沒]有?(?:好|用|解[决決])|一[样樣]|[会會](?!比[较較]|更)|存在|[报報][错錯])|直って(?:い)?ない|まだ.{0,10}(?:エラー|動かない)|(?:여전히|아직도).{0,12}(?:안 ?[돼되]|에러|오류)/,
);
/** It shows with much data or over time, where an ordinary test would pass. */
export const OF_LOAD =
  /\b(?:slow(?:er)?|time-?outs?|tim(?:es|ing) out|throughput|latency|out of memory|OOM|memory (?:usage|leak)|takes? (?:\w+ )?long(?:er)?)\b|[很太变變]慢|超[时時]/i;
/** A failing check is told by its name, and a wish or a question reports nothing. */
const ABOUT_OTHER =
  /\b(?:if|should|would|might|may|sure|ensure|ci|tests?|checks?|lint\w*|coverage|pipeline|workflow|review\w*)\b|\/actions\/runs\/|^why\b|[?？]$/i;
/** A reviewer's finding is about what the code could do. */
const FINDING = /\bseverity\b|^\W*P[0-3]\b/im;
/** People put the fault first, and paste logs after it. */
const MAX_CHARS = 500;

/** The sentence that says that a fix did not hold. A first report of a fault is none. */
export function faultReportIn(prompt: string): string | undefined {
  const text = prompt.slice(0, MAX_CHARS);
  if (!AGAIN.test(text) || FINDING.test(text)) return undefined;
  return sentences(prompt.slice(0, 2 * MAX_CHARS)).find((one) => AGAIN.test(one) && !ABOUT_OTHER.test(one));
}
