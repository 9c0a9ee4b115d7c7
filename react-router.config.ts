import type { Config } from "@react-router/dev/config";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { forVisitors, visitorsManifestAt } from "./app/server/visitor-routes";

function writeVisitorsManifest(buildDirectory: string) {
  const assets = join(buildDirectory, "client/assets");
  for (const name of readdirSync(assets).filter((name) => name.startsWith("manifest-"))) {
    const script = readFileSync(join(assets, name), "utf8").replace(/\{.*\}/s, (json) => {
      const manifest = JSON.parse(json);
      return JSON.stringify({ ...manifest, routes: forVisitors(manifest.routes) });
    });
    writeFileSync(join(assets, visitorsManifestAt(name)), script);
  }
}

export default {
  ssr: true,
  // The route table is small; discovering it lazily would cost a request before each navigation.
  routeDiscovery: { mode: "initial" },
  buildEnd: ({ reactRouterConfig }) => writeVisitorsManifest(reactRouterConfig.buildDirectory),
  future: {
    v8_middleware: true,
    v8_viteEnvironmentApi: true,
    // Spares a copy of each request. In a client navigation, `request.url` then ends in .data.
    v8_passThroughRequests: true,
  },
} satisfies Config;
