import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { idSchema } from "@/lib/runs/types";
import { loadService } from "./load-service";
import { toOpenApi } from "./to-openapi";

export const exportService = verb({
  permission: "data:read",
  input: z.object({ id: idSchema }),
  async run({ db }, { id }): Promise<Record<string, unknown>> {
    const { name, designs } = await loadService(db, id);
    return toOpenApi(
      designs.map(({ operation }) => operation),
      name,
    );
  },
});
