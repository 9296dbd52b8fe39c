import { findFrame, type Frame } from "./header/frame";
import { entryOf, scalarOf, type Entry, type Slip, type Value } from "./header/nodes";
import { parseLineHeader } from "./header/parse-lines";
import { parseYamlHeader } from "./header/parse-yaml";
import { namesOf, type Name } from "./header/names";
import type { Dialect } from "./dialects/dialect";
import { slashed } from "./paths";
import { lineAround, plainText } from "./text";
import type { AgentText, Span } from "./types";

/** A parsed agent file. Parsing never fails: what is wrong is in `slips`. */
export class AgentDocument {
  readonly path: string;
  readonly inPlugin: boolean;
  /** Plain text, which every offset refers to. */
  readonly text: string;
  readonly header: Span | null;
  readonly bodyFrom: number;
  readonly root: Value | null;
  readonly slips: Slip[];

  constructor(
    file: AgentText,
    readonly dialect: Dialect,
  ) {
    this.path = slashed(file.path);
    this.inPlugin = file.inPlugin ?? false;
    this.text = plainText(file.text);
    const syntax = dialect.syntax?.(this.path) ?? "yaml";
    const frame: Frame =
      syntax === "none" ? { header: null, bodyFrom: 0, slips: [] } : findFrame(this.text, dialect.closer);
    const parse = syntax === "lines" ? parseLineHeader : parseYamlHeader;
    const parsed = frame.header && parse(this.text, frame.header, (key) => dialect.fieldNames.includes(key));
    this.header = frame.header;
    this.bodyFrom = frame.bodyFrom;
    this.root = parsed?.root ?? null;
    this.slips = [...frame.slips, ...(parsed?.slips ?? [])];
  }

  get body(): string {
    return this.text.slice(this.bodyFrom);
  }

  /** The first line of the body that holds text. */
  get bodyStart(): Span {
    return lineAround(this.text, this.bodyFrom + Math.max(0, this.body.search(/\S/)));
  }

  entry(key: string): Entry | undefined {
    return entryOf(this.root, key);
  }

  value(key: string): Value | undefined {
    return this.entry(key)?.value;
  }

  /** A field's text or number, trimmed, or "" when it has neither. */
  string(key: string): string {
    const scalar = scalarOf(this.value(key));
    return typeof scalar === "string" || typeof scalar === "number" ? String(scalar).trim() : "";
  }

  names(key: string, alsoAtSpaces = false): Name[] {
    return namesOf(this.text, this.value(key), alsoAtSpaces);
  }

  source(span: Span): string {
    return this.text.slice(span.from, span.to);
  }
}
