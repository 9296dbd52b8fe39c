import { maskSecrets } from "@/lib/core/mask/secrets";
import type { UsageFigures } from "@/lib/usage/sums";
import { plainText, withoutHomes } from "./outgoing-text";

type Cell = string | number | null;

/** Each column's header, and how a row gives its cell. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

/** Where the list separator is a semicolon, a spreadsheet starts a new cell there, even inside quotes. */
const FORMULA_START = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

const decimal = new Intl.NumberFormat("en-US", { useGrouping: false, maximumFractionDigits: 9 });

function textCell(text: string): string {
  const shown = withoutHomes(maskSecrets(plainText(text)))
    .replace(/\s+/g, " ")
    .replace(FORMULA_START, "'");
  return /[",;]/.test(shown) ? `"${shown.replaceAll('"', '""')}"` : shown;
}

/** RFC 4180, with secrets masked and no text that a spreadsheet would take for a formula. */
export function toCsv<Row>(rows: Row[], columns: Columns<Row>): string {
  // Most texts repeat from row to row, and masking is the costly part.
  const written = new Map<string, string>();
  const write = (cell: Cell): string => {
    if (typeof cell !== "string") return cell === null ? "" : decimal.format(cell);
    const text = written.get(cell) ?? textCell(cell);
    written.set(cell, text);
    return text;
  };
  const lines = rows.map((row) => Object.values(columns).map((cellOf) => write(cellOf(row))));
  return [Object.keys(columns), ...lines].map((cells) => `${cells.join(",")}\r\n`).join("");
}

export const USAGE_COLUMNS: Columns<UsageFigures> = {
  requests: ({ requests }) => requests,
  input_tokens: ({ tokens }) => tokens.input,
  output_tokens: ({ tokens }) => tokens.output,
  cache_read_tokens: ({ tokens }) => tokens.cacheRead,
  cache_write_tokens: ({ tokens }) => tokens.cacheWrite,
  cost_usd: ({ costUsd }) => costUsd,
  unpriced_requests: ({ unpricedRequests }) => unpricedRequests,
};
