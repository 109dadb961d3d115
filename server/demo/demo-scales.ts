import { DEMO_BRAND } from "@/lib/dataset";

export const DEMO_SCALES = {
  small: { billboards: 120_000, places: 150_000, brandDivisor: 10 },
  national: { billboards: 3_000_000, places: 20_000_000, brandDivisor: 1 },
};

export type DemoScale = keyof typeof DEMO_SCALES;

/** Invented brands, and unbranded groups, with their number of places at national scale. */
export const DEMO_GROUPS = [
  { brand: DEMO_BRAND, category: "Coffee shop", places: 35_000 },
  { brand: "Bean Voyager", category: "Coffee shop", places: 9000 },
  { brand: "", category: "Coffee shop", places: 126_000 },
  { brand: "Quikpenny", category: "Convenience store", places: 66_000 },
  { brand: "Burrito Comet", category: "Restaurant", places: 4200 },
  { brand: "Fernwick Outfitters", category: "Clothing store", places: 640 },
  { brand: "Pillbright", category: "Pharmacy", places: 8600 },
  { brand: "Ironfinch Fitness", category: "Gym", places: 2500 },
  { brand: "", category: "School", places: 130_000 },
];
