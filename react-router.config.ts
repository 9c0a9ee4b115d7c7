import type { Config } from "@react-router/dev/config";

export default {
  ssr: true,
  // The route table is small; discovering it lazily would cost a request before each navigation.
  routeDiscovery: { mode: "initial" },
  future: {
    v8_middleware: true,
    v8_viteEnvironmentApi: true,
    // Spares a copy of each request. In a client navigation, `request.url` then ends in .data.
    v8_passThroughRequests: true,
  },
} satisfies Config;
