import { readConfig } from "../config";
import type { AuthSettings } from "./auth-settings";

export function securityHeaders({ publicUrl }: AuthSettings, isDev: boolean): Map<string, string> {
  // A basemap's style can name any server for its tiles, fonts and sprites.
  const basemap = readConfig().basemap?.startsWith("http:") ? "https: http:" : "https:";
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'unsafe-inline'${isDev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "worker-src 'self' blob:",
    `img-src 'self' data: blob: ${basemap}`,
    `connect-src 'self' data: blob: ${basemap}`,
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  const headers = new Map([
    ["content-security-policy", policy.join("; ")],
    ["x-content-type-options", "nosniff"],
    // Addresses hold prices and the tokens of client links, so other sites get only the origin. OpenStreetMap demands that.
    ["referrer-policy", "strict-origin-when-cross-origin"],
    ["x-robots-tag", "noindex"],
  ]);
  return publicUrl?.protocol === "https:" ? headers.set("strict-transport-security", "max-age=31536000") : headers;
}
