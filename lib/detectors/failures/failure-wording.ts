import { type Pattern, type Wording } from "../detector";
import { commonest, shareWith } from "../text/details";
import { wordBrokenServer } from "./broken-server";
import { wordFailedCommand } from "./command-wording";
import { wordCommitFailure } from "./commit-failures";
import { wordCrashedCheck } from "./crashed-checks";
import { wordDependencySource } from "./dependency-source";
import { wordFilteredWarning } from "./filtered-warnings";
import { wordGuessedColumns } from "./guessed-columns";
import { wordGuessedUsage } from "./guessed-usage";
import { wordHungTests } from "./hung-tests";
import { wordKnownRefusal } from "./known-refusals";
import { wordLeftFolder } from "./left-folder";
import { wordManagedTools } from "./managed-tools";
import { wordNoTimeout } from "./no-timeout";
import { wordNoisyTests } from "./noisy-tests";
import { wordRewritten } from "./rewritten";
import { wordTooOld } from "./too-old";
import {
  wordGuessedSkill,
  wordIgnored,
  wordMissedTabs,
  wordRefusedValue,
  wordTooLarge,
  wordWrongArguments,
} from "./tool-wording";

const BY_KIND = new Map<string, (pattern: Pattern) => Wording | null>([
  ["tabs", wordMissedTabs],
  ["too-large", wordTooLarge],
  ["ignored", wordIgnored],
  ["warning", wordFilteredWarning],
  ["dependency-source", wordDependencySource],
  ["hung", wordHungTests],
  ["left-folder", wordLeftFolder],
  ["too-old", wordTooOld],
  ["noisy", wordNoisyTests],
  ["declined", wordKnownRefusal],
  ["missing-program", wordNoTimeout],
  ["crash", wordCrashedCheck],
  ["skill", wordGuessedSkill],
  [
    "tool",
    (pattern) => wordWrongArguments(pattern) ?? wordRefusedValue(pattern) ?? wordBrokenServer(pattern),
  ],
]);

export function wordFailure(pattern: Pattern): Wording {
  const { details } = pattern;
  const wasLeftElsewhere = shareWith(details, "afterCd") >= 0.5;
  return (
    BY_KIND.get(commonest(details, "kind"))?.(pattern) ??
    wordCommitFailure(pattern) ??
    wordRewritten(pattern) ??
    wordGuessedColumns(pattern) ??
    wordGuessedUsage(pattern) ??
    wordManagedTools(pattern) ??
    (wasLeftElsewhere ? wordLeftFolder(pattern) : wordFailedCommand(pattern))
  );
}
