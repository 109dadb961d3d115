import type { Contract, Route } from "./contract";
import { CONTRACTS, type OperationName } from "./index";

export const PUBLIC_ROOT = "/api/v1";

/** An operation's route, with its whole path. */
export type OperationRoute = Route & { name: OperationName; contract: Contract };

export const ROUTES: OperationRoute[] = (Object.entries(CONTRACTS) as [OperationName, Contract][]).flatMap(
  ([name, contract]) =>
    contract.route ? { ...contract.route, path: `/api${contract.route.path}`, name, contract } : [],
);

/** Those that are documented, and so are promised to scripts. */
export const PUBLIC_ROUTES = ROUTES.flatMap((route) =>
  route.contract.docs ? { ...route, ...route.contract.docs } : [],
);
export type PublicRoute = (typeof PUBLIC_ROUTES)[number];
