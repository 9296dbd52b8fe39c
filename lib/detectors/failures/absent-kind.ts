// The agent searches for a kind of file that the project does not have, and then for the kind that it has.
import { addRule, type Observation, type Pattern, type Wording } from "../detector";
import { cite, wastedCalls } from "../session/evidence";
import { type Call, carriedOut, type ThreadView } from "../session/view";
import { commonest, facts } from "../text/details";
import { isAbsolute } from "../text/paths";
import { code } from "../text/phrases";

export const ABSENT_KIND = "absent-kind";
const LOOK_AHEAD = 3;
const MIN_FOUND = 2;
const BY_ENDING = /^(?:\*\*\/)?\*(\.[\w.]+)$/;

interface Search {
  ending: string;
  first?: string;
}

/** A search for all files with one ending, and the first that it found. */
function searchOf(call: Call): Search | undefined {
  const { event, main } = call;
  const finds = main.length === 1 && main[0]?.program === "find" ? main[0].args : [];
  // Any further test of `find` may be why nothing matched.
  const name = finds.length === 3 && /^-i?name$/.test(finds[1] ?? "") ? finds[2] : undefined;
  const ending = BY_ENDING.exec(event.action === "search" ? event.subject : (name ?? ""))?.[1];
  if (!ending || !carriedOut(call)) return undefined;
  const first = event.output.split("\n", 3).find((line) => line.endsWith(ending));
  return { ending, first: first && call.resolve(first) };
}

/** Such as `.yml` for `.yaml`, or `.spec.ts` for `.test.ts`. A search for something else may follow by chance. */
function isAlike(sought: string, found: string): boolean {
  const [short = "", long = ""] = [sought, found]
    .map((one) => one.slice(1))
    .sort((a, b) => a.length - b.length);
  const isWithin = new RegExp([...short.replaceAll(".", "")].join(".*")).test(long);
  return sought !== found && (isWithin || short.split(".").at(-1) === long.split(".").at(-1));
}

export function absentKinds({ calls }: ThreadView): Observation[] {
  return calls.flatMap((call, position): Observation[] => {
    const search = searchOf(call);
    if (!search || search.first) return [];
    const next = calls
      .slice(position + 1, position + 1 + LOOK_AHEAD)
      .map((later) => ({ later, ...searchOf(later) }))
      .find(
        ({ later, ending = "", first }) =>
          first && !isAbsolute(first) && later.reads[0] === call.reads[0] && isAlike(search.ending, ending),
      );
    if (!next) return [];
    return [
      {
        key: `*${search.ending}`,
        evidence: [...cite(call), ...cite(next.later)],
        charges: wastedCalls([call]),
        candidate: true,
        detail: facts({
          kind: ABSENT_KIND,
          sought: search.ending,
          found: next.ending,
          workedInstead: next.first,
        }),
      },
    ];
  });
}

/** Null unless the same kind was found more than once. */
export function wordAbsentKind(pattern: Pattern): Wording | null {
  const ending = commonest(pattern.details, "found");
  const details = pattern.details.filter(({ found }) => found === ending);
  if (details.length < MIN_FOUND) return null;
  const [sought, found] = [commonest(details, "sought"), ending].map((one) => code(`*${one}`));
  const example = code(commonest(details, "workedInstead"), 200);
  return {
    title: `Tell the agent that the project has ${found} files, not ${sought}`,
    seen: `the agent searched for ${sought} and found none`,
    impact: `It then searched for ${found}, and found files such as ${example}.`,
    ...addRule(pattern, `Look for ${found} files, such as ${example}, not for ${sought}.`),
    detail: { kind: ABSENT_KIND },
  };
}
