import type { Brand } from "./brands";

/** What every part is given. */
export interface Setup {
  seed: number;
  crowdUsers: number;
  crowdSeconds: number;
  /** Compare just five scenarios, and just with the published query. */
  isQuick: boolean;
  brands: Brand[];
  /** Files to time every operation on, in place of the small synthetic ones. */
  ownFiles: { billboards: string[]; places: string } | undefined;
}
