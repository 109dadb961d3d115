import { findProgram, installFromDebian } from "./system-programs.js";

/** For the tests behind a proxy, which also make a certificate with OpenSSL. */
export function findNginx() {
  const listMissing = () => ["nginx", "openssl"].filter((name) => !findProgram([name]));
  if (listMissing().length > 0) installFromDebian(listMissing());
  if (listMissing().length > 0) throw new Error(`The tests need ${listMissing().join(" and ")} to be installed.`);
  return findProgram(["nginx"]) ?? "";
}
