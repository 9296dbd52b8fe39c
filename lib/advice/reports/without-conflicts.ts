import type { Item } from "./types";

type Advised = Pick<Item, "detector" | "detail" | "setAside">;

/** The facts from which a drafted command or skill takes the commands that it prescribes. */
const PRESCRIBED = ["checks", "ran"];

/** No item prescribes a command that another one replaces. */
export function withoutConflicts<T extends Advised>(items: T[]): T[] {
  const cures = new Map(
    items
      .filter(
        ({ detector, detail, setAside }) =>
          detector === "recurring-failure" &&
          detail.kind !== "formatting" &&
          !/^(?:stopped|uncertain)$/.test(setAside ?? ""),
      )
      .map(({ detail }) => [detail.command, detail.workedInstead]),
  );
  return items.map((item) => {
    const detail = { ...item.detail };
    for (const field of PRESCRIBED) {
      const commands = detail[field];
      if (Array.isArray(commands))
        detail[field] = [...new Set(commands.map((command) => String(cures.get(command) ?? command)))];
    }
    return { ...item, detail };
  });
}
