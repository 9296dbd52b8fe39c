import { isImport } from "@/lib/advice/reports/one-cause";
import { stripVTControlCharacters } from "node:util";
import { itemSchema, type Item } from "@/lib/advice/reports/types";
import { isAboutRules } from "@/lib/advice/rules/kinds";
import { plainText } from "@/lib/agent-files/lint/text";
import { maskQuote } from "@/lib/detectors/session/evidence";
import type { Context } from "@/lib/platform/auth/use-case";
import type { Db, InboxItem } from "@/lib/platform/db/client";
import { maskShortened } from "@/lib/platform/secrets/secrets";
import { maskStrings } from "@/lib/platform/secrets/strings";
import { DebriefError } from "@/lib/platform/utils/errors";
import { adviceOf } from "@/lib/review/inbox/find-item";
import { listMarkdown, readForDraft, type DiskFile } from "./checkout-files";
import { checkoutRoot } from "./checkout-root";
import { isWritablePath, type FileChange } from "./fix-file";
import { readingsOf, type Client, type Files } from "./instruction-files";
import { fitStyle } from "./markdown/fit-style";
import { withoutControls } from "./require-sound";
import { exactFact, fact, type NewTexts, type Workspace } from "./templates/template";
import { withWholePrompt } from "./whole-prompt";

interface OpenFiles {
  workspace: Workspace;
  filesOf: (texts: NewTexts) => FileChange[];
}

interface OpenWorkspace extends OpenFiles {
  /** With its secrets masked, since its words end up in a repository. */
  item: Item;
}

type SeenText = Pick<DiskFile, "path" | "text">;

/** Logs hold colour codes and other control characters, which belong in no agent file. */
const forFiles = (text: string): string => maskShortened(withoutControls(stripVTControlCharacters(text)));

export async function openWorkspace(
  context: Context,
  row: InboxItem,
  chosenRoot?: string,
): Promise<OpenWorkspace> {
  if (!row.recurs)
    throw new DebriefError(
      "invalid",
      "Too few sessions show this item now, so there is no evidence to draft from.",
    );
  const root = chosenRoot ?? (await checkoutRoot(context, row.projectId));
  const advice = await withWholePrompt(context.db, adviceOf(row));
  const evidence = advice.evidence.map((cited) => ({ ...cited, quote: maskQuote(cited.quote) }));
  const item = itemSchema.parse(maskStrings({ ...advice, evidence }, forFiles));
  const clients = await clientsOf(
    context.db,
    row.projectId,
    isAboutRules(advice.detector) ? undefined : advice.signatures,
  );
  const { workspace, filesOf } = await openFiles(root, clients, root === null ? excerptsOf(item) : []);
  return { item, filesOf, workspace: { ...workspace, importItem: await importItemBeside(context.db, row) } };
}

const addsImport = (item: Item): boolean => fact(item, "change") === "add-import" || isImport(item);

async function importItemBeside(db: Db, { id, projectId }: InboxItem): Promise<string | undefined> {
  const rows = await db.inboxItem.findMany({
    where: {
      projectId,
      chosen: true,
      status: { in: ["open", "accepted"] },
      advice: { contains: "AGENTS.md" },
    },
  });
  const importing = rows.filter((row) => addsImport(adviceOf(row)));
  return importing.some((row) => row.id === id) ? undefined : importing[0]?.title;
}

/** For a fix that rests on no findings. It serves the clients that are named, or else all that the project uses. */
export async function openCheckout(
  db: Db,
  projectId: string,
  root: string | null,
  sources?: string[],
): Promise<OpenFiles> {
  const used = await clientsOf(db, projectId);
  const named = sources?.map(
    (source) => used.find((client) => client.source === source) ?? { source, version: null },
  );
  return openFiles(root, named ?? used, []);
}

/** Each file is read once, so a draft's base is the very text that it was made from. */
async function openFiles(
  root: string | null,
  clients: Client[],
  known: [string, SeenText][],
): Promise<OpenFiles> {
  const seen = new Map<string, SeenText | null>(known);
  function readOnce(path: string): SeenText | null {
    if (root !== null && !seen.has(path)) seen.set(path, readForDraft(root, path));
    return seen.get(path) ?? null;
  }

  const files: Files = {
    list: async (folder) => (root === null ? [] : listMarkdown(root, folder)),
    async read(path) {
      const file = readOnce(path);
      return file && file.text !== null ? { path: file.path, text: plainText(file.text) } : null;
    },
  };
  return {
    workspace: { ...files, root, readings: await readingsOf(clients, files) },
    filesOf(texts) {
      const changes = new Map<string, FileChange>();
      for (const [name, written] of Object.entries(texts)) {
        const file = readOnce(name);
        const path = file?.path ?? name;
        const text = root === null ? written : fitStyle(root, path, plainText(file?.text ?? ""), written);
        changes.set(path, { path, text, base: file?.text ?? null, addition: root === null });
      }
      return [...changes.values()];
    },
  };
}

/** With no checkout, the instruction line that the logs quote stands for its file, so that it can be corrected. */
function excerptsOf(item: Item): [string, SeenText][] {
  const path = fact(item, "instructionFile");
  const line = exactFact(item, "instructionText");
  return line && isWritablePath(path) ? [[path, { path, text: `${line}\n` }]] : [];
}

async function clientsOf(db: Db, projectId: string, signatures?: string[]): Promise<Client[]> {
  const sources = await db.session.groupBy({
    by: ["source"],
    where: { projectId, findings: signatures && { some: { signature: { in: signatures } } } },
    orderBy: [{ _count: { source: "desc" } }, { source: "asc" }],
  });
  return Promise.all(
    sources.map(async ({ source }) => {
      const latest = await db.session.findFirst({
        where: { projectId, source },
        select: { clientVersion: true },
        orderBy: { startedAt: "desc" },
      });
      return { source, version: latest?.clientVersion ?? null };
    }),
  );
}
