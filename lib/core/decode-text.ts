import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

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
