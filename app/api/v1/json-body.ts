import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { readBody } from "@/app/_doors/body";
import { DebriefError, systemCodeOf } from "@/lib/core/errors";
import { formatBytes } from "@/lib/core/format";
import { isRecord } from "@/lib/core/json";

async function decompress(body: Buffer, limitBytes: number): Promise<Buffer> {
  try {
    return await promisify(gunzip)(body, { maxOutputLength: limitBytes });
  } catch (error) {
    throw systemCodeOf(error) === "ERR_BUFFER_TOO_LARGE"
      ? new DebriefError(
          "too-large",
          `Decompressed, the request is over the limit of ${formatBytes(limitBytes)}.`,
        )
      : new DebriefError("invalid", "The request says that it is gzip, but cannot be decompressed.");
  }
}

function parseObject(body: Buffer): object {
  try {
    const value: unknown = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
    if (isRecord(value)) return value;
  } catch {
    // The parser's message would quote the body.
  }
  throw new DebriefError("invalid", "The request's body must be a JSON object in UTF-8.");
}

/** Reads a JSON object, plain or gzipped. The limit holds before and after decompression. */
export function jsonBody(limitBytes: number): (request: Request) => Promise<object> {
  return async (request) => {
    const encoding = request.headers.get("content-encoding")?.toLowerCase() ?? "identity";
    if (encoding !== "gzip" && encoding !== "identity")
      throw new DebriefError("invalid", "Send the request's body as it is, or with Content-Encoding: gzip.");
    const body = await readBody(request, limitBytes);
    return parseObject(encoding === "gzip" ? await decompress(body, limitBytes) : body);
  };
}
