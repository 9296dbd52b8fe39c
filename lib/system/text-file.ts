import fs from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { DebriefError, systemCodeOf } from "@/lib/core/errors";
import { formatBytes } from "@/lib/core/format";

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

/** Text as people save it: UTF-8, UTF-16 or Windows-1252. The result has no BOM, and LF line ends. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // Node 20's own decoder reads Windows-1252 as Latin-1.
    text = legacyHookDecode(bytes, "windows-1252");
  }
  return text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}

/** Reads a text file that the user named, and says why when it cannot. */
export function readTextFile(file: string, maxBytes: number): string {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw new DebriefError("invalid", `${file} is not a file; name a text file.`);
    if (stats.size > maxBytes)
      throw new DebriefError("too-large", `${file} is larger than the limit of ${formatBytes(maxBytes)}.`);
    return decodeText(fs.readFileSync(file));
  } catch (error) {
    const code = systemCodeOf(error);
    if (code === "ENOENT" || code === "ENOTDIR")
      throw new DebriefError("invalid", `${file} does not exist; check the path.`);
    if (code === "EACCES" || code === "EPERM")
      throw new DebriefError("failed", `${file} may not be read; check its permissions.`);
    throw error;
  }
}
