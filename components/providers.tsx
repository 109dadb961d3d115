"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { createContext, type ReactNode, use, useState, useSyncExternalStore } from "react";
import type { Viewer } from "@/lib/team";
import { isRefusedAs } from "./data/failures";

interface Settings {
  /** "offline", a style's URL, or nothing. */
  basemap?: string | undefined;
  viewer: Viewer;
}

/** What the browser needs of the server's settings. None is a secret. */
export const ServerSettings = createContext<Settings>({ viewer: { role: "presenter" } });

export const useIsPresenter = (): boolean => use(ServerSettings).viewer.role === "presenter";

const RECOVERY_POLL_MS = 3000;

/** A lost server may come back, and a user may sign in from another tab. Any other failure would only be repeated. */
const mayRecover = (error: unknown): boolean => isRefusedAs(error, "unavailable", "busy", "signed-out");

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // The server may be on this machine, so being offline is no reason to pause.
      queries: {
        networkMode: "always",
        retry: false,
        refetchInterval: ({ state }) => mayRecover(state.error) && RECOVERY_POLL_MS,
      },
      mutations: { networkMode: "always" },
    },
  });
}

const never = (): (() => void) => () => undefined;

export function Providers({ settings, children }: { settings: Settings; children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  // Every screen depends on WebGL or on the window, so none is rendered on the server.
  const isInBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  return (
    <NuqsAdapter>
      <QueryClientProvider client={queryClient}>
        <ServerSettings value={settings}>{isInBrowser && children}</ServerSettings>
      </QueryClientProvider>
    </NuqsAdapter>
  );
}
