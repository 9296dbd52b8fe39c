import { isUtf8 } from "node:buffer";
// Node 20's own TextDecoder reads Windows-1252 as Latin-1, which loses the euro sign and curly quotes.
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { analyse } from "chardet";

const HEAD_BYTES = 16_384;
const GUESS_BYTES = 200_000;
const DECLARATION =
  /<meta\s[^<>]*?charset\s*=\s*["']?\s*([\w:.-]+)|<\?xml\s[^<>]*?encoding\s*=\s*["']([\w:.-]+)/i;

/** Below this, the detector's guess is no better than the web's default. */
const MIN_CONFIDENCE = 30;

function declaredInMarkup(bytes: Uint8Array): string | null {
  const head = Buffer.from(bytes.subarray(0, HEAD_BYTES)).toString("latin1");
  const match = DECLARATION.exec(head.replace(/<!--[^]*?-->/g, ""));
  const encoding = normalizeEncoding(match?.[1] ?? match?.[2] ?? "");
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  return encoding?.startsWith("utf-16") ? null : encoding;
}

/** UTF-16 without a byte order mark shows as a zero in every other byte of Latin text. */
function unmarkedUtf16(bytes: Uint8Array): string | null {
  const head = bytes.subarray(0, 2000);
  const zerosAt = (parity: number): number =>
    head.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) <= head.length / 4 || Math.min(even, odd) > head.length / 50) return null;
  return odd > even ? "utf-16le" : "utf-16be";
}

function guess(bytes: Uint8Array): string {
  const sample = Buffer.from(bytes.subarray(0, GUESS_BYTES));
  // Western text has its accented letters one or two at a time; other scripts have them in runs.
  if (!/[\x80-\xff]{4}|(?:[\x81-\xfe][\x40-\xfe]){6}[\x80-\xff]/.test(sample.toString("latin1")))
    return "windows-1252";
  const best = analyse(sample).find(({ name }) => normalizeEncoding(name) && !name.startsWith("UTF"));
  return (best && best.confidence >= MIN_CONFIDENCE && normalizeEncoding(best.name)) || "windows-1252";
}

/** Decodes by byte order mark, then the Content-Type, then the markup's declaration, then the bytes. */
export function decodeText(
  bytes: Uint8Array,
  source: { contentType?: string; isMarkup?: boolean } = {},
): string {
  const inHeader = normalizeEncoding(
    /charset\s*=\s*["']?([\w:.-]+)/i.exec(source.contentType ?? "")?.[1] ?? "",
  );
  const encoding =
    getBOMEncoding(bytes) ??
    inHeader ??
    unmarkedUtf16(bytes) ??
    (source.isMarkup ? declaredInMarkup(bytes) : null) ??
    (isUtf8(bytes) ? "utf-8" : guess(bytes));
  return legacyHookDecode(bytes, encoding);
}
