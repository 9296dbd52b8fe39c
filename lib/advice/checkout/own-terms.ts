// A line is put in the terms that the checkout uses, where they differ from the sessions'.
import { noting, type Worded } from "@/lib/advice/reports/wording";
import { ONLY_IN_CI } from "@/lib/detectors/failures/only-in-ci";
import { capitalise } from "@/lib/platform/utils/text";
import { type AgentText, existsIn, readAll, wasAddedAfter } from "./agent-texts";
import { firstLine, placeOf, wordsOf } from "./find-lines";
import { limitedCommands, spansIn } from "./ordered-commands";
import type { Setting } from "./setting";
import { scriptCommand, scriptsIn } from "./wider-commands";

const UNRELEASED = /^#+ \[?unreleased\b/im;

/** A second, narrower form of a check that the instructions give could pass while CI fails. */
async function withGivenCheck(worded: Worded, loaded: AgentText[], setting: Setting): Promise<Worded> {
  const words = String(worded.words.detail.command).split(" ");
  const onlyAddsOptions = (span: string): boolean => {
    const own = span.split(" ");
    const added = own.filter((word) => !words.includes(word));
    return words.every((word) => own.includes(word)) && added.every((word) => /^--(?!fix|write)/.test(word));
  };
  const formIn = (text: string): string | undefined =>
    spansIn(text).find((span) => onlyAddsOptions(span) && !limitedCommands(text).includes(span));
  const line = firstLine(loaded, (text) => formIn(text) !== undefined);
  if (!line) return worded;
  if (await wasAddedAfter(setting.texts, line, setting.lastStartedAt)) {
    const note = `${capitalise(placeOf(line))}, which was added since, says ${wordsOf(line)}`;
    return { ...noting(worded, note), covered: true };
  }
  return setting.reword((detail) => ({ ...detail, prescribed: formIn(line.text) ?? "" })) ?? worded;
}

const SUITE_SCRIPTS: Record<string, RegExp | undefined> = {
  e2e: /^(?:test[:-])?e2e(?::test)?$/,
  integration: /^test[:-]integration$/,
};

/** Sessions often run only a part of a slow suite, and the manifest has the whole. */
function withSuiteScript(worded: Worded, { texts, reword }: Setting): Worded {
  const name = SUITE_SCRIPTS[String(worded.words.detail.check)];
  const script = Object.keys(scriptsIn(texts.folder)).find((one) => name?.test(one));
  if (!script) return worded;
  const command = scriptCommand(script, (file) => existsIn(texts, file));
  return reword((detail) => ({ ...detail, command })) ?? worded;
}

export async function withOwnTerms(worded: Worded, loaded: AgentText[], setting: Setting): Promise<Worded> {
  const { check, command, step, files = [] } = worded.words.detail;
  if (check === ONLY_IN_CI) return withGivenCheck(worded, loaded, setting);
  if (check && !command) return withSuiteScript(worded, setting);
  if (step !== "update-the-changelog") return worded;
  const logs = readAll(setting.texts, [files].flat().map(String));
  if (logs.length === 0 || !logs.every(({ text }) => UNRELEASED.test(text))) return worded;
  const present = logs.map(({ path }) => path);
  return setting.reword((detail) => ({ ...detail, files: present, unreleased: true })) ?? worded;
}
