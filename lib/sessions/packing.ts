import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

const PARAMS = { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 18 };
/** Setting up a compressor takes longer than a shorter text is worth. */
const MIN_COMPRESSED_CHARS = 600;
/** No stream with this window size starts with either. */
const JSON_STARTS = new Set(Buffer.from("[{"));
const USUAL_RATIO = 4;
const MAX_BUFFER_BYTES = 256 * 1024;

export function pack(value: object): Uint8Array {
  const json = JSON.stringify(value);
  const chunkSize = Math.min(MAX_BUFFER_BYTES, Math.ceil(json.length / 2));
  // The copy has a buffer of its own size, so that sending it to another thread sends nothing else.
  return new Uint8Array(
    json.length < MIN_COMPRESSED_CHARS
      ? Buffer.from(json)
      : brotliCompressSync(json, { params: PARAMS, chunkSize }),
  );
}

/** Only for what `pack` wrote: checking it again would double the time of every page and import. */
export function unpack<Value>(packed: Uint8Array): Value {
  const json = JSON_STARTS.has(packed[0] ?? 0)
    ? Buffer.from(packed)
    : brotliDecompressSync(packed, { chunkSize: 1024 + USUAL_RATIO * packed.length });
  return JSON.parse(json.toString());
}
