import { expect, it } from "vitest";
import type { z } from "zod";
import { quickAssistant, quickEnvelope, quickUser } from "@/lib/sources/claude-code/quick-records";
import { assistantSchema, envelopeSchema, userSchema } from "@/lib/sources/claude-code/records";
import { countValues, ODD_VALUES, replaced } from "./fixtures/odd-values";

let counter = 0;

/** A value with every field of the schema filled in, so that a field which a parser lacks is noticed. */
function fullValueOf(schema: z.core.$ZodType): unknown {
  const def = (schema as z.core.$ZodTypes)._zod.def;
  if ("innerType" in def) return fullValueOf(def.innerType);
  if (def.type === "pipe") return fullValueOf(def.in);
  if (def.type === "array") return [fullValueOf(def.element)];
  if (def.type === "union") {
    const values = def.options.map(fullValueOf);
    return values.find(Array.isArray) ?? values[0];
  }
  if (def.type === "object")
    return Object.fromEntries(Object.entries(def.shape).map(([name, field]) => [name, fullValueOf(field)]));
  if (def.type === "boolean") return true;
  return def.type === "number" ? ++counter : `text ${++counter}`;
}

it.each([
  ["an envelope", quickEnvelope, envelopeSchema],
  ["a response", quickAssistant, assistantSchema],
  ["a user's line", quickUser, userSchema],
])(
  "the quick parser of %s gives what its schema gives, with any value odd or missing",
  (_, quick, schema) => {
    const full = fullValueOf(schema);
    expect(quick.parse(full)).toEqual(full);
    for (let place = 0; place < countValues(full); place++)
      for (const odd of [...ODD_VALUES, 2 ** 31, undefined]) {
        const record = JSON.parse(replaced(full, place, odd) ?? "null");
        expect(quick.safeParse(record).data).toEqual(schema.safeParse(record).data);
      }
  },
);
