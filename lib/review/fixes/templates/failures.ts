import { mentions, wholly } from "../find-rule";
import { banOf, checkAtEnd, denialOf } from "../guards/from-advice";
import { addRule, correctableFiles, correctStaleLines } from "./rule";
import { exactFact, fact, type Template } from "./template";

const AN_ORDER = /\b(?:after|before|always|must)\b|之前|之后|务必|必须/i;
const BAN_CHARS = 24;
const A_BAN = /\b(?:not|never|don't|avoid)\b|不要|禁止/i;

/** A long line may name a command in one place and forbid something else in another. */
function bans(line: string, command: string): boolean {
  const near = [...line.matchAll(wholly(command))].map(({ index }) =>
    line.slice(Math.max(0, index - BAN_CHARS), index + command.length + BAN_CHARS / 2),
  );
  return command !== "" && near.some((text) => A_BAN.test(text));
}

/** Whether a line names both, where one may be a part of the other. */
function namesBoth(line: string, one: string, other: string): boolean {
  const [longer, shorter] = one.length >= other.length ? [one, other] : [other, one];
  return mentions(line, longer) && mentions(line.replace(wholly(longer), ""), shorter);
}

export const recurringFailure: Template = async (item, workspace) => {
  const { rule } = item;
  const kind = fact(item, "kind");
  const command = exactFact(item, "command");
  const instead = exactFact(item, "workedInstead");
  const after = exactFact(item, "workedAfter");

  // A single word, such as `python`, is too common in prose to replace blindly.
  const stale =
    kind !== "formatting" &&
    instead &&
    command.includes(" ") &&
    (await correctStaleLines(workspace, await correctableFiles(item, workspace), command, instead));
  if (stale) return stale;
  if (!rule)
    return {
      manual:
        "The fix is not a line in an agent file. Follow the item's action, or hand it over to an agent.",
    };

  const isBanned =
    kind === "usage" || kind === "missing-program" || (instead !== "" && kind !== "formatting");
  const formatter =
    kind === "formatting" && instead
      ? checkAtEnd(`After your last edit, run \`${instead}\`.`, instead)
      : undefined;
  return addRule(item, workspace, rule, {
    says: (line) => namesBoth(line, command, instead || after) || (isBanned && bans(line, command)),
    enforce: isBanned && !after ? banOf(rule, command, instead) : formatter,
  });
};

export const missedCheck: Template = (item, workspace) => {
  const check = exactFact(item, "command");
  const held = fact(item, "heldText");
  if (!item.rule) return { manual: "This needs a tool that the project has to choose and set up." };
  return addRule(item, workspace, item.rule, {
    says: (line) => (mentions(line, check) && AN_ORDER.test(line)) || (held !== "" && line.trim() === held),
    enforce: checkAtEnd(item.rule, check),
  });
};

export const wrongPath: Template = async (item, workspace) => {
  const files = await correctableFiles(item, workspace);
  const path = exactFact(item, "path");
  const missing = exactFact(item, "missingPart");
  const worked = exactFact(item, "workedInstead");
  // A folder that has moved: what follows it in the path is the same at the new place.
  const rest = path.slice(missing.length);
  const movedTo = rest && worked.endsWith(rest) ? worked.slice(0, -rest.length) : "";
  const isPathLike = (text: string): boolean => /[./]/.test(text);

  const stale =
    (isPathLike(path) && (await correctStaleLines(workspace, files, path, worked))) ||
    (isPathLike(missing) && (await correctStaleLines(workspace, files, missing, movedTo)));
  if (stale) return stale;
  const rule =
    item.rule ?? `There is no \`${fact(item, "path")}\`${worked ? `; it is at \`${worked}\`` : ""}.`;
  return addRule(item, workspace, rule, { says: (line) => namesBoth(line, path, worked) });
};

export const repeatedDenial: Template = (item, workspace) => {
  const command = exactFact(item, "command");
  const rule = item.rule ?? item.action;
  return addRule(item, workspace, rule, {
    says: (line) => bans(line, command),
    enforce: denialOf(rule, command),
  });
};
