const CHARACTERS_PER_TOKEN = 4;
const IDEOGRAPHS = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;

/** Tokenizers differ by model: this counts four characters, or one CJK character, as a token. */
export function estimateTokens(text: string): number {
  const others = text.replace(IDEOGRAPHS, "").length;
  return text.length - others + Math.ceil(others / CHARACTERS_PER_TOKEN);
}
