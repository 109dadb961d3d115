import { importContent } from "./fixtures";
import { travel } from "./oracle";
import { seeded, toCsv } from "./synthetic-points";

/** Synthetic shops whose circles overlap, among offers that repeat ids, coordinates and units. `key` is the row's number. */
export async function importSwapWorld(name, seed) {
  const random = seeded(seed);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const scatter = () => travel({ lat: 35, lon: -95 }, 360 * random(), 1800 * Math.sqrt(random()));
  const places = Array.from({ length: 16 }, (_, index) => ({
    ...{ id: `s${index}`, ...scatter(), category: index < 14 ? "Shop" : "School", Tier: pick(["Top", "Low", "Low"]) },
  }));
  const billboards = [];
  for (let index = 0; index < 160; index++) {
    const { lat, lon } = index > 0 && random() < 0.2 ? billboards.at(-1) : scatter();
    billboards.push({
      ...{ id: index > 0 && random() < 0.1 ? billboards.at(-1).id : `b${index}`, lat, lon },
      name: `Face ${index} of ${pick(["Mill", "Dock"])} Road`,
      reach: random() < 0.05 ? null : 1000 + Math.floor(random() * 9000),
      cost: random() < 0.05 ? null : 100 + Math.floor(random() * 300),
      vendor: pick(["North", "South", "East"]),
      unit: random() < 0.3 ? `${pick(["", "0"])}${1 + Math.floor(random() * 12)}` : "",
      availability: pick(["", "", "", "2027-01-01/2027-12-31", "2027-03-10/.."]),
    });
  }
  await importContent("billboards", name, toCsv(billboards), { map: { unit: "unit" }, currency: "USD" });
  await importContent("places", name, toCsv(places));
  const [shops, schools] = [places.slice(0, 14), places.slice(14)];
  return { billboards, shops, schools, question: { billboards: [name], places: name, category: "Shop", radiusM: 500 } };
}
