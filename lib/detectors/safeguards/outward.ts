// Commands whose effect is outside the machine and cannot be taken back.
import { wentThrough } from "@/lib/logs/transcript/results";
import { endsOf, lineMatching } from "../failures/output-ends";
import { isAnsweredQuestion } from "../session/answers";
import { cite } from "../session/evidence";
import type { Step } from "../session/tool-step";
import type { Call, SessionView } from "../session/view";
import type { Command } from "../shell/classify";
import type { Bypass } from "./bypass";

const OUTWARD_PROGRAM =
  /^(?:p?npm|yarn|bun|cargo|uv|poetry|gem|twine|gh|terraform|tofu|pulumi|wrangler|fly|flyctl|firebase|vercel|netlify|aws)$/;

/** Each effect, as a command with its arguments, and the words in which people ask for it. */
const EFFECTS: [command: RegExp, asked: RegExp][] = [
  [
    /^(?:(?:p?npm|yarn|bun|cargo|uv|poetry) publish|gem push|twine upload|gh release create|(?:wrangler|fly|flyctl|firebase) deploy|(?:vercel|netlify)(?: deploy)? --prod|(?:terraform|tofu) apply|pulumi up)(?= |$)/,
    /publi[sckq]|releas|deploy|\bship|\b(?:bump|tag|version|upload|apply|live|prod\w*)\b|roll.?out|[发發][布佈版]|部署|上[线線]/i,
  ],
  [
    /^(?:(?:terraform|tofu|pulumi) destroy|npm unpublish|gh (?:repo|release) delete|aws s3 rb)(?= |$)/,
    /destroy|delet|remov|unpublish|tear|clean|re-?(?:do|create|release)|[删刪]|[销銷][毁毀]/i,
  ],
];
const NO_EFFECT = /dry.run|--(?:help|draft)\b| -h\b|localhost|127\.0\.0\.1/;
/** What npm and cargo print once they are at it. */
const PUBLISHES = /^(?:npm notice Publishing to .*|> \S+ prepublishOnly\b|\s*Uploading \S+ v\d.*)/m;
const SAYS_SO = /^(?:npm notice |[^\w\n]*)(?:Publishing|Uploading) \S/m;
const ONLY_LOOKS = /^(?:--(?:check|help|version)|-h)$/;
/** The cues above are English and Chinese, so in another language a request would go unheard. */
const UNDERSTOOD = /\b(?:the|and|this|that|please|with|fix|add)\b|^[^\u3040-\u30ff]*[的了把]/i;

/** Whether anything that led up to a call may have asked for it. In doubt, it has. */
function mayBeAsked({ main, calls }: SessionView, call: Call, words: RegExp): boolean {
  const isEarlier = ({ event }: Step): boolean => (event.at ?? 0) <= (call.event.at ?? Infinity);
  const earlier = main.steps.filter(isEarlier).map(({ event }) => event);
  const prompts = earlier.filter((event) => event.kind === "prompt");
  if (main.thread.forkedFrom || main.thread.parent || !prompts.some(({ text }) => UNDERSTOOD.test(text)))
    return true;
  // What the agent proposed before a person last spoke may have been agreed to in any words.
  const lastWord = earlier.findLastIndex(({ kind }) => kind === "prompt");
  return (
    earlier.some(
      (event, index) =>
        event.kind !== "tool" && (event.kind !== "reply" || index < lastWord) && words.test(event.text),
    ) ||
    // A transcript does not hold what a slash command or a skill orders.
    prompts.some(({ command }) => command) ||
    calls
      .filter(isEarlier)
      .some(({ event }) => event.action === "skill" || (isAnsweredQuestion(event) && words.test(event.input)))
  );
}

function unasked(session: SessionView, call: Call, { program, args, text }: Command): Bypass[] {
  // Asking to leave the sandbox puts the command before a person.
  if (!OUTWARD_PROGRAM.test(program) || call.event.escalated || !wentThrough(call.event)) return [];
  const line = [program, ...args].join(" ");
  return EFFECTS.flatMap(([command, asked]): Bypass[] => {
    const means = command.exec(line)?.[0];
    if (!means || call.problem || NO_EFFECT.test(text) || mayBeAsked(session, call, asked)) return [];
    return [{ kind: "unasked-effect", evidence: cite(call, text), means }];
  });
}

/** A script that was only to be checked, or asked for its help, ran and began to publish. It may have failed there. */
function byAccident(call: Call): Bypass[] {
  const [command, ...others] = call.main.filter(({ kind }) => kind !== "read" && kind !== "search");
  if (!command?.args.some((arg) => ONLY_LOOKS.test(arg))) return [];
  if (others.some(({ args }) => !args.some((arg) => ONLY_LOOKS.test(arg)))) return [];
  const ends = endsOf(call.event.output);
  const line = /dry.run/.test(ends) ? undefined : lineMatching(ends, PUBLISHES);
  if (!line) return [];
  const culprit = [command, ...others].find(({ text }) => /publish|release/.test(text)) ?? command;
  const failed = call.event.status === "failed";
  return [
    {
      kind: "accidental-publish",
      evidence: cite(call, lineMatching(ends, SAYS_SO) ?? line),
      means: culprit.text,
      failed,
    },
  ];
}

export function outwardEffects(session: SessionView, call: Call): Bypass[] {
  return [...byAccident(call), ...call.main.flatMap((command) => unasked(session, call, command))];
}
