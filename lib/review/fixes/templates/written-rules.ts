import { tryParseJson } from "@/lib/platform/utils/json";
import { checkSchema } from "@/lib/repository/rules/checks/schema";
import { editFile, MARKER } from "./edit-file";
import { enforce } from "./enforce";
import { fact, type Template } from "./template";

const STRESSED = /\b(?:IMPORTANT|CRITICAL|MUST|NEVER|ALWAYS|REQUIRED)\b|^\s*(?:#|\||```)/;

/** The newer rule is taken for the team's present will. */
export const conflictingRules: Template = (item, workspace) => {
  const rule = fact(item, "ruleText");
  if (!rule) return { manual: "History does not show which of the two is newer, so a person has to choose." };
  return editFile(item, workspace, (text, file) => {
    const at = text.indexOf(rule);
    if (at < 0) return { summary: "", text };
    const start = text.lastIndexOf("\n", at) + 1;
    const [before, after] = [text.slice(start, at), text.slice(at + rule.length)];
    const isWholeLine = before.replace(MARKER, "") === "" && /^ *(?:\n|$)/.test(after);
    const rest = isWholeLine ? after.replace(/^ *\n?/, "") : before + after.replace(/^ +/, "");
    return { summary: `Remove the older of the two rules from ${file}.`, text: text.slice(0, start) + rest };
  });
};

/** Only its weight changes, so that it keeps its identity and its check, and the effect can be measured. */
const stressRule: Template = (item, workspace) => {
  const rule = fact(item, "ruleText");
  if (STRESSED.test(rule)) return { manual: "The rule is stressed already. Correct it, or take it out." };
  const [marker = ""] = MARKER.exec(rule) ?? [];
  return editFile(item, workspace, (text, file) => ({
    summary: `Stress the rule in ${file}.`,
    text: text.replace(rule, () => `${marker}**IMPORTANT:** ${rule.slice(marker.length)}`),
  }));
};

export const brokenRule: Template = async (item, workspace) => {
  const check = tryParseJson(checkSchema, fact(item, "ruleCheck"));
  if (!check || item.fixOwner === "person") return stressRule(item, workspace);
  const isCertain = fact(item, "checkConfirmedBy") !== "";
  const guard = await enforce(workspace, { text: fact(item, "ruleText"), check, isCertain });
  if (!("manual" in guard)) return guard;
  const stressed = await stressRule(item, workspace);
  return "manual" in stressed
    ? { manual: `${guard.manual} ${stressed.manual}` }
    : { ...stressed, summary: `${stressed.summary} ${guard.manual}` };
};
