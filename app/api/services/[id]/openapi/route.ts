import { route } from "@/app/_doors/route";
import { exportService } from "@/lib/operations/export-service";

export const GET = route(exportService, {
  respond: (document) =>
    new Response(`${JSON.stringify(document, null, 2)}\n`, {
      headers: {
        "content-type": "application/json",
        "content-disposition": 'attachment; filename="openapi.json"',
        "cache-control": "no-store",
      },
    }),
});
