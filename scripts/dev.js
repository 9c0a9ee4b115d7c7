// The real server, with Vite in front of it for hot reloading.
import { ensureInstalled, root, stopWithNpm } from "./checkout.js";

stopWithNpm();
ensureInstalled();
const { createServer } = await import("vite");
const vite = await createServer({ root, server: { middlewareMode: true } });

const { serve } = await vite.ssrLoadModule("/app/commands/serve.ts");
await serve({
  loadBuild: () => vite.ssrLoadModule("virtual:react-router/server-build"),
  devMiddleware: vite.middlewares,
});
