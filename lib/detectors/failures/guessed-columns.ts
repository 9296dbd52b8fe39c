// A query names a column or table that the database does not have, and the agent then reads the schema.
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { addRule, type Pattern, type Wording } from "../detector";
import { type Call, carriedOut } from "../session/view";
import type { Command } from "../shell/classify";
import { commonest } from "../text/details";
import { OWN_PLACE } from "../text/paths";
import { code } from "../text/phrases";
import type { Cause } from "./causes";

const LOOK_AHEAD = 8;
const GUESSED = /no such (?:column|table)|(?:column|relation) \S+ does not exist|Unknown column/i;
/** The words before a table's name in a request for its columns. */
const ASKS_SCHEMA = /(\.schema |\\d\+? |table_info\(['"]?|\b(?:describe|show columns from) )[\w.]+/i;

/** The command with which the same program then showed a table's columns, with `TABLE` for its name. */
export function schemaLookUp(
  calls: Call[],
  position: number,
  failed: Command,
  cause: Cause,
): string | undefined {
  if (!GUESSED.test(cause.line)) return undefined;
  const look = calls
    .slice(position + 1, position + 1 + LOOK_AHEAD)
    .flatMap((call) => (carriedOut(call) ? call.main : []))
    .find(({ program, text }) => program === failed.program && ASKS_SCHEMA.test(text) && text.length < 140);
  // A line for everybody holds no password.
  if (!look || maskSecrets(look.text) !== look.text || / -p\S|passw|\w:\S+@/i.test(look.text))
    return undefined;
  return look.text.replace(ASKS_SCHEMA, "$1TABLE");
}

/** Null unless the agent found the right names in the schema. */
export function wordGuessedColumns(pattern: Pattern): Wording | null {
  const { details } = pattern;
  const [lookUp = "", cause = ""] = ["lookUp", "cause"].map((field) => commonest(details, field));
  if (!lookUp || OWN_PLACE.test(lookUp)) return null;
  return {
    title: "Have the agent read the schema before it queries the database",
    seen: `a query named a column or table that does not exist, and failed with errors such as ${code(cause, 120)}`,
    impact: `The agent read the schema only afterwards, with commands such as ${code(lookUp, 140)}.`,
    ...addRule(
      pattern,
      `Do not guess column names: before you query a table, read its columns with ${code(lookUp, 140)}.`,
    ),
    weighs: details.length >= 3 ? "heavy" : undefined,
    detail: { kind: "guessed-columns", cause, lookUp },
  };
}
