import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";

export interface SiteReply {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** Sends the headers and never ends. */
  hang?: boolean;
}

/** A web site on loopback. Assign to `pages` to change it; a string is an HTML page. */
export async function startSite(pages: Record<string, string | SiteReply> = {}) {
  const requests: { path: string; method: string; headers: http.IncomingHttpHeaders; body: string }[] = [];
  const server = http.createServer(async (request, response) => {
    const { url: path = "/", method = "GET", headers } = request;
    requests.push({ path, method, headers, body: Buffer.concat(await request.toArray()).toString() });
    const page = pages[path] ?? { status: 404 };
    const reply: SiteReply = typeof page === "string" ? { body: page } : page;
    response.writeHead(reply.status ?? 200, { "content-type": "text/html", ...reply.headers });
    if (reply.hang) response.flushHeaders();
    else response.end(reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const close = async () => {
    server.closeAllConnections();
    await once(server.close(), "close");
  };
  return { url: `http://127.0.0.1:${port}`, port, pages, requests, close };
}

export type Site = Awaited<ReturnType<typeof startSite>>;

/** Lets the guarded fetcher reach such a site. */
export const ALLOW_SITE = { DEBRIEF_FETCH_ALLOW: "127.0.0.1" };
