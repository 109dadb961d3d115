import type { BrowserResults } from "./browser";
import type { Comparison } from "./compare";
import type { CrowdResults } from "./crowd";
import type { ImportResults } from "./import";
import type { NearbyResults } from "./nearby";
import type { PlanResults } from "./plan";
import type { Profile } from "./profile";
import type { Growth, SliderResults } from "./sliders";

export interface Results {
  hardware: string;
  floorMs: number;
  diskMb: number;
  compare?: Comparison;
  sliders?: SliderResults;
  profile?: Profile;
  growth?: Growth;
  crowd?: CrowdResults;
  browser?: BrowserResults;
  import?: ImportResults;
  nearby?: NearbyResults;
  plan?: PlanResults;
}
