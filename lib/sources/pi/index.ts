import path from "node:path";
import { z } from "zod";
import { headRecords, parseLine } from "../common/json";
import { digest } from "../common/keys";
import { maybe, shaped, text, timeOf } from "../common/lenient";
import { lineFormat } from "../common/line-format";
import { clientFolder, stemOf } from "../common/paths";
import type { Source } from "../source";
import { messageSchema, readMessage } from "./messages";

const entrySchema = z.object({
  type: z.string(),
  id: text,
  timestamp: text,
  cwd: text,
  parentSession: text,
  branchedFrom: text,
  name: text,
  summary: text,
  message: maybe(messageSchema),
});

/** A file is called `<time>_<session id>.jsonl`. */
const idFromPath = (file: string): string => stemOf(file).replace(/^.*_/, "");

const sessionFormat = lineFormat(
  z.object({ thread: z.string().optional(), response: z.string().default("") }),
  (bytes, { file, sink, state }) => {
    const entry = shaped(entrySchema, parseLine(bytes));
    if (!entry) return sink.badLine();
    const thread = (state.thread ??= (entry.type === "session" && entry.id) || idFromPath(file.path));
    const at = timeOf(entry.timestamp);
    if (entry.type === "session") {
      const origin = entry.parentSession ?? entry.branchedFrom;
      sink.facts(thread, {
        cwd: entry.cwd,
        startedAt: at ?? undefined,
        forkedFrom: origin && idFromPath(origin),
      });
    } else if (entry.type === "session_info") sink.facts(thread, { title: entry.name });
    else if (entry.type === "compaction") {
      const summary = entry.summary ?? "";
      sink.event(thread, {
        kind: "compaction",
        key: digest(at, summary),
        at,
        trigger: "unknown",
        text: summary,
      });
    } else if (entry.message) readMessage(entry.message, { sink, state, thread, at });
  },
);

export const pi: Source = {
  id: "pi",
  version: 1,
  roots: (place) => [path.join(clientFolder(place, "PI_CODING_AGENT_DIR", ".pi", "agent"), "sessions")],
  formatOf: (file) => (file.endsWith(".jsonl") ? sessionFormat : null),
  recognise(_file, head) {
    const [header] = headRecords(head);
    return header?.type === "session" && typeof header.cwd === "string" ? sessionFormat : null;
  },
};
