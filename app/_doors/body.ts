import { DebriefError } from "@/lib/core/errors";
import { formatBytes } from "@/lib/core/format";

/** Reads a request's body, and stops as soon as it passes the limit. */
export async function readBody(request: Request, limitBytes: number): Promise<Buffer> {
  const tooLarge = new DebriefError(
    "too-large",
    `The request is over the limit of ${formatBytes(limitBytes)}.`,
  );
  if (Number(request.headers.get("content-length")) > limitBytes) throw tooLarge;

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bodyChunks(request)) {
    size += chunk.length;
    if (size > limitBytes) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function* bodyChunks(request: Request): AsyncGenerator<Uint8Array> {
  const reader = request.body?.getReader();
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) yield part.value;
}
