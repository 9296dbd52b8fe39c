import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

const OPTIONS = { params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 18 } };

export function packJson(json: string): Uint8Array {
  // The copy has a buffer of its own size, so that sending it to another thread sends nothing else.
  return new Uint8Array(brotliCompressSync(json, OPTIONS));
}

export function pack(value: unknown): Uint8Array {
  return packJson(JSON.stringify(value));
}

/** Only for what `pack` wrote: checking it again would double the time of every page and import. */
export function unpack<Value>(packed: Uint8Array): Value {
  return JSON.parse(brotliDecompressSync(packed, { chunkSize: 128 * 1024 }).toString());
}
