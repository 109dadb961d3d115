import { createHash, randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const ENGINE_USER = "nearboard";
const OWNER_ONLY = { mode: 0o600 };

/** The application user's password, made once per data folder. */
export function enginePassword(folder: string): string {
  const path = join(folder, "password");
  if (!existsSync(path)) {
    const draft = `${path}.${process.pid}`;
    writeFileSync(draft, randomBytes(24).toString("hex"), { ...OWNER_ONLY, flush: true });
    try {
      // Linking fails if the name exists, so two first runs agree on one password.
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, "utf8");
}

/**
 * `clickhouse local` needs its `default` user to have no password, so the only HTTP handler is one
 * that demands the application user's exact header. Every other request gets 404.
 */
export function writeEngineConfig(folder: string, password: string): void {
  const authorization = `Basic ${Buffer.from(`${ENGINE_USER}:${password}`).toString("base64")}`;
  const config = `<clickhouse>
  <listen_host>127.0.0.1</listen_host>
  <http_port>0</http_port>
  <users_config>config.xml</users_config>
  <mark_cache_size>268435456</mark_cache_size>
  <http_handlers>
    <rule>
      <headers><Authorization>${authorization}</Authorization></headers>
      <handler><type>dynamic_query_handler</type></handler>
    </rule>
  </http_handlers>
  <profiles><default/><application/></profiles>
  <quotas><default/></quotas>
  <users>
    <default><password/><networks><ip>127.0.0.1</ip></networks><profile>default</profile></default>
    <${ENGINE_USER}>
      <password_sha256_hex>${createHash("sha256").update(password).digest("hex")}</password_sha256_hex>
      <networks><ip>127.0.0.1</ip></networks>
      <profile>application</profile>
    </${ENGINE_USER}>
  </users>
</clickhouse>
`;
  const draft = join(/* turbopackIgnore: true */ folder, `config.${process.pid}`);
  writeFileSync(draft, config, OWNER_ONLY);
  renameSync(draft, join(folder, "config.xml"));
}
