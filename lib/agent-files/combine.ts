import { diffArrays } from "diff";

/** Past this, the search is slow and the texts have little left in common. */
const MAX_EDITS = 2000;

/** Replaces the base's lines `from` up to `to`. */
interface LineEdit {
  from: number;
  to: number;
  lines: string[];
}

const withLineEnds = (text: string): string[] => text.split(/(?<=\n)/);

function editsOf(base: string[], text: string): LineEdit[] | undefined {
  const changes = diffArrays(base, withLineEnds(text), { maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  const edits: LineEdit[] = [];
  let at = 0;
  for (const { added, removed, value } of changes) {
    const from = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const last = edits.at(-1);
    const before = last?.to === from ? edits.pop() : undefined;
    edits.push({
      from: before?.from ?? from,
      to: at,
      lines: [...(before?.lines ?? []), ...(added ? value : [])],
    });
  }
  return edits;
}

/** A text with both sides' changes to `base`, or null when they change the same lines in different ways. */
export function combineTexts(base: string, mine: string, theirs: string): string | null {
  const lines = withLineEnds(base);
  const [own, other] = [editsOf(lines, mine), editsOf(lines, theirs)];
  if (!own || !other) return null;
  const distinct = new Map([...own, ...other].map((edit) => [JSON.stringify(edit), edit]));
  const edits = [...distinct.values()].toSorted((a, b) => a.from - b.from);
  let combined = "";
  let previous: LineEdit | undefined;
  for (const edit of edits) {
    if (previous && (edit.from < previous.to || edit.from === previous.from)) return null;
    const next = [...lines.slice(previous?.to ?? 0, edit.from), ...edit.lines].join("");
    // One side took the line end off the last line, and the other wrote below it.
    if (combined !== "" && !combined.endsWith("\n") && next !== "") return null;
    combined += next;
    previous = edit;
  }
  return combined + lines.slice(previous?.to ?? 0).join("");
}
