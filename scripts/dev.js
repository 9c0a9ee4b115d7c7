// The real server, with Vite in front of it for hot reloading.
import { ensureBuilt, ensureInstalled, root, stopWithNpm } from "./checkout.js";

stopWithNpm();
ensureInstalled();
// Pictures, imports and backups are worked on in processes of their own, which run the build.
ensureBuilt();
const { createServer } = await import("vite");
const vite = await createServer({ root, server: { middlewareMode: true } });

const { makeNewFilesPrivate } = await vite.ssrLoadModule("/app/commands/private-files.ts");
makeNewFilesPrivate();
const { serve } = await vite.ssrLoadModule("/app/commands/serve.ts");
await serve({
  loadBuild: () => vite.ssrLoadModule("virtual:react-router/server-build"),
  devMiddleware: vite.middlewares,
});
