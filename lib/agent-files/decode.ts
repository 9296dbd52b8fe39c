import { MAX_FILE_BYTES } from "./types";

export const TOO_LARGE = "The file is over 1 MB, far more than an agent file needs. Split or shorten it.";
const SAMPLE_BYTES = 4096;

/** UTF-16 without a BOM shows in Latin text as a zero in every other byte, and none between. */
function looksLikeUtf16(bytes: Uint8Array): boolean {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = (parity: number): number =>
    sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [few = 0, many = 0] = [zeros(0), zeros(1)].toSorted((a, b) => a - b);
  return many > sample.length / 4 && few < many / 10;
}

const isControl = (byte: number): boolean => byte < 9 || (byte > 13 && byte < 27);

/** Agent files are UTF-8. The text keeps its BOM, so that encoding it again gives the same bytes. */
export function decodeAgentFile(bytes: Uint8Array): { text: string } | { refusal: string } {
  if (bytes.length > MAX_FILE_BYTES) return { refusal: TOO_LARGE };
  const resave = (encoding: string): { refusal: string } => ({
    refusal: `The file is encoded as ${encoding}, which agent tools misread. Save it as UTF-8.`,
  });
  const start = [...bytes.subarray(0, 4)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (start === "fffe0000" || start === "0000feff") return resave("UTF-32");
  if (/^(fffe|feff)/.test(start) || looksLikeUtf16(bytes)) return resave("UTF-16");
  const binary = { refusal: "The file is binary, not text, so it cannot be an agent file." };
  if (bytes.includes(0)) return binary;
  try {
    return { text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    return bytes.subarray(0, SAMPLE_BYTES).some(isControl)
      ? binary
      : resave("Windows-1252 or a similar code page");
  }
}
