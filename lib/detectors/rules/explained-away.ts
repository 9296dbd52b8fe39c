import type { Detector, Observation, Wording } from "@/lib/detectors/detector";
import { NOT_MINE } from "@/lib/detectors/failures/normal-work";
import { citeAround } from "@/lib/detectors/session/evidence";
import { type Call, type SessionView, succeeded } from "@/lib/detectors/session/view";
import { nameOfCheck, runnable } from "@/lib/detectors/shell/runnable";
import { sentences } from "@/lib/detectors/text/content-words";
import { commonValues, commonest, facts, recurringValues } from "@/lib/detectors/text/details";
import { withoutRoot } from "@/lib/detectors/text/paths";
import { code, listed, shorten, withWordsLike } from "@/lib/detectors/text/phrases";

const NOT_REAL =
  /\bspurious\b|\bfalse[- ](?:positive|alarm)|\bnoise\b|\b(?:not|n['’]t) (?:resolv|pick|see|find)\w*|\bnot (?:a )?real\b|\b(?:bogus|phantom|harmless|cross-file)\b|\b(?:be|safely|to) ignored?\b|\bindexing (?:issue|artifact|problem)|\b(?:not|n['’]t) affect the build|[误誤][报報]|假(?:[阳陽]性|警|的)|不是真|不影[响響]|索引[问問]|跨(?:文件|檔案)/i;
/** A server that is only catching up with an edit is set up well enough. */
const PASSES = /\b(?:stale|transient|yet|cached?|refresh\w*)\b/i;
const INHERITED = new RegExp(`${NOT_MINE.source}|\\bunrelated (?:\\S+ ){0,4}(?:fail|flaky)`, "i");
const EXCUSE = new RegExp(`${INHERITED.source}|${NOT_REAL.source}`, "i");
const SERVER = /\b(?:pyright|pylance|sourcekit|gopls|rust-analyzer|tsserver|clangd)\b/i;
const ANY_SERVER = /\b(?:lsp|language server|(?:ide|editor) diagnostics)\b/i;
/** The agent is still finding out, has mended it, or speaks of CI or of tests that its change broke. */
const UNDECIDED =
  /\b(?:whether|if|let me|I['’]ll|I['’]m \w+ing|checking|to (?:see|confirm|check|verify)|CI|jobs?|fixed|now fail\w*|not pre-?existing|pre-?existing tests)\b|[?？]/i;
const MAX_SENTENCE = 300;
const LINK = /\[[^\]]{1,200}\]\([^)]{1,400}\)/g;

/** The checks that can be red from the start, by the `check` of their commands. */
const CHECKS = [
  {
    id: "typecheck",
    label: "the type check",
    about: /\b(?:type(?:script|check)?|tsc?|mypy) (?:errors?|failures?)\b/i,
  },
  { id: "lint", label: "the linter", about: /\b(?:es)?lint(?:er|ing)? (?:errors?|failures?)\b/i },
  {
    id: "test",
    label: "the tests",
    about:
      /\b(?:failing|failed) tests?\b|\b(?:tests?|suite)\b`? (?:\w+ ){0,6}fail|\b\d+ (?:\S+ )?failures\b|\bonly failure\b|[测測][试試]失[败敗]/i,
  },
];

/** A filter behind a pipe hides how a check ended. */
const mayHaveFailed = (call: Call): boolean => !succeeded(call) || call.commands.some(({ piped }) => piped);

/** The options with which the session built its Xcode project. */
function xcodeOptions(calls: Call[]): string | undefined {
  for (const { program, args } of calls.flatMap(({ main }) => main)) {
    const line = program === "xcodebuild" ? args.join(" ") : "";
    const [, kind, file] = /-(project|workspace) (?:\S*\/)?([\w.-]+\.xc\w+)/.exec(line) ?? [];
    const scheme = args[args.indexOf("-scheme") + 1] ?? "";
    if (file && args.includes("-scheme") && /^[\w.-]+$/.test(scheme))
      return `-${kind} ${file} -scheme ${scheme}`;
  }
  return undefined;
}

function detect({ main, root }: SessionView): Observation[] {
  return main.steps.flatMap((step) => {
    if (step.event.kind !== "reply" || !EXCUSE.test(step.event.text)) return [];
    return sentences(step.event.text).flatMap((sentence): Observation[] => {
      if (!EXCUSE.test(sentence) || UNDECIDED.test(sentence)) return [];
      if (sentence.replace(LINK, "").length > MAX_SENTENCE) return [];
      const observe = (kind: string, command?: string): Observation[] => [
        {
          key: kind,
          evidence: citeAround(step, sentence, EXCUSE),
          candidate: true,
          detail: facts({
            kind,
            command,
            server: SERVER.exec(sentence)?.[0].toLowerCase(),
            xcode: /sourcekit/i.test(sentence) ? xcodeOptions(main.calls) : undefined,
            excuse: shorten(sentence, 160),
          }),
        },
      ];
      if (SERVER.test(sentence) || ANY_SERVER.test(sentence))
        return NOT_REAL.test(sentence) && !PASSES.test(sentence) ? observe("language-server") : [];
      const id = INHERITED.test(sentence) && CHECKS.find(({ about }) => about.test(sentence))?.id;
      // A check that has not failed here was red somewhere else.
      const run = main.calls
        .flatMap((call) => (id && call.index < step.index && mayHaveFailed(call) ? call.main : []))
        .findLast(({ check }) => check === id);
      return id && run ? observe(id, withoutRoot(runnable(run), root)) : [];
    });
  });
}

const PYRIGHT = "Set `venvPath` and `venv` in `pyrightconfig.json` to the project's virtual environment";
/** Where each server learns how the project is built. */
const SET_UPS = new Map([
  ["pyright", PYRIGHT],
  ["pylance", PYRIGHT],
  [
    "sourcekit",
    "Give SourceKit the build settings: for an Xcode project, write `buildServer.json` with `xcode-build-server config`; for a package, start the agent beside `Package.swift`",
  ],
  ["gopls", "List every module in a `go.work` at the root, and put the project's build tags in `GOFLAGS`"],
  ["rust-analyzer", "Set `cargo.features` and `linkedProjects` in `rust-analyzer.toml`"],
  ["tsserver", "Have `include` and `references` in `tsconfig.json` cover the files that the agent edits"],
  ["clangd", "Have the build write `compile_commands.json`, and name its folder in `.clangd`"],
]);

function wordLanguageServer(name: string, xcode: string, example: string): Omit<Wording, "detail"> {
  const setUp = xcode
    ? `Give SourceKit the build settings: run ${code(`xcode-build-server config ${xcode}`, 200)}, which writes \`buildServer.json\` (install it with \`brew install xcode-build-server\`, and have git ignore that file)`
    : SET_UPS.get(name);
  const server = name ? code(name) : "the language server";
  return {
    title: `Repair the set-up of ${server}, whose errors the agent dismisses`,
    seen: `the agent dismissed what the language server reported as false${example}`,
    impact: "Such reports take up context after edits, and teach the agent to ignore the real ones too.",
    action: `${setUp ?? `Point ${server} at the project's environment and build settings`}. Or turn its plugin off for this project, in Claude Code under \`enabledPlugins\` in \`.claude/settings.json\`.`,
  };
}

export const explainedAway: Detector = {
  id: "explained-away",
  label: "Explained away",
  description:
    "The agent keeps putting a failing check or an editor's errors down to something other than its change.",
  category: "accuracy",
  version: 5,
  exposure: "edited",
  certainty: 0.75,
  ease: 0.7,
  minSessions: 3,
  detect,
  advise({ details, instructionFile }) {
    const [kind = "", command = ""] = ["kind", "command"].map((field) => commonest(details, field));
    const example = withWordsLike(commonValues(details, "excuse", 5), 1);
    const detail = facts({ kind, command });
    const check = CHECKS.find(({ id }) => id === kind);
    if (!check)
      return {
        ...wordLanguageServer(commonest(details, "server"), commonest(details, "xcode"), example),
        weighs: "heavy",
        detail,
      };
    // Another suite each time is no standing failure, and one session's suite may have been mended in it.
    const usual = recurringValues(details, "command");
    const commands = listed(
      (usual.length > 0 ? usual.slice(0, 3) : [nameOfCheck(command)]).map((one) => code(one, 160)),
    );
    return {
      title: `Get ${code(nameOfCheck(command), 40)} to pass before any change`,
      seen: `the agent put failures of ${check.label} down to something other than its change${example}`,
      impact: "The agent has to tell those from its own, and a new failure can hide among the old ones.",
      action: `Run ${commands} on a clean checkout, and fix what fails. List in ${instructionFile} what cannot be fixed yet.`,
      weighs: "heavy",
      certainty: usual.length > 0 ? undefined : 0.45,
      detail,
    };
  },
};
