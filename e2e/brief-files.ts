import { toCsv } from "../test-support/synthetic-points";

// A synthetic brief: three vendors' grids as they write them, a client's shops, and schools.

const BOROUGHS = ["Harbour", "Hill", "Meadow"];

/** Over 4 km apart, so that no billboard serves two. The last is a priority shop with no billboard near. */
export const shops = Array.from({ length: 13 }, (_, n) => ({
  id: `${1000 + n}`,
  borough: BOROUGHS[n % 3],
  isPriority: [4, 11, 12].includes(n),
  lat: 42.2137 + 0.04 * Math.floor(n / 4),
  lon: -74.5731 + 0.06 * (n % 4),
}));

/** `rate` is for four weeks. `until` is the last free day, where the grid states one. */
export const offers = shops.slice(0, 12).flatMap((shop, n) =>
  [
    { dataset: "kiosks", id: `K${n}a`, unit: 100 + n, north: 1, rate: 400 + 40 * n, until: n % 4 ? "12/26/2027" : "" },
    { dataset: "kiosks", id: `K${n}b`, unit: 200 + n, north: 2, rate: 120, until: n % 5 ? "3/28/2027" : "12/26/2027" },
    // The first kiosk again, from another vendor.
    { dataset: "shelters", id: `S${n}a`, unit: 100 + n, north: 1, rate: 410 + 33 * n, setup: 50, until: "12/26/2027" },
    { dataset: "shelters", id: `S${n}b`, unit: 300 + n, north: -1, rate: 700 + 17 * n, setup: 50, until: "12/26/2027" },
    { dataset: "walls", id: `W${n}a`, unit: 400 + n, north: -3, rate: 480 + 28 * n, setup: 950, until: "12/26/2027" },
    { dataset: "walls", id: `W${n}b`, unit: 500 + n, north: 6, rate: 520 + 36 * n, setup: 950, until: "12/26/2027" },
  ].map((offer, index) => ({
    ...{ setup: 0, ...offer, shop, reach: 20_000 + 1000 * n + 7000 * index },
    ...{ lat: Number((shop.lat + offer.north / 1000).toFixed(4)), lon: shop.lon },
  })),
);

const WRITERS = {
  kiosks: ({ id, unit, rate, until }) => ({
    ...{ "Unit #": id, "Geopath ID": unit, "4 Week Net Rate": `$${rate}` },
    ...{ "Avail Start": until && "1/14/2027", "Avail End": until },
  }),
  shelters: ({ id, unit, rate, setup, until }) => ({
    ...{ "Inventory #": id, "Geopath Spot ID": unit, "4 Week Rate Card": `$${rate}` },
    ...{ Production: `$${setup - 20}`, Install: "$20", "First Available": "1/14/2027", "Last Available": until },
  }),
  walls: ({ id, unit, rate, setup, until }) => ({
    ...{ "Panel ID": id, "Geopath #": unit, "Net Weekly Rate": `$${rate / 4}` },
    ...{ "Prod + Install": `$${setup}`, Avails: `1/14/2027 - ${until}` },
  }),
};

const toPosition = ({ lat, lon }) => ({ Latitude: lat.toFixed(6), Longitude: lon.toFixed(6) });

export const FILES = {
  ...Object.fromEntries(
    Object.entries(WRITERS).map(([name, write]) => [
      name,
      toCsv(
        offers
          .filter(({ dataset }) => dataset === name)
          .map((row) => ({
            ...write(row),
            Borough: row.shop.borough,
            ...toPosition(row),
            "Weekly Impressions": row.reach,
          })),
      ),
    ]),
  ),
  // One beside the cheapest billboard of the first shop, and one beside none.
  schools: toCsv([
    { id: "1", ...toPosition({ lat: shops[0].lat + 0.003, lon: shops[0].lon }) },
    { id: "2", ...toPosition({ lat: shops[0].lat + 0.02, lon: shops[0].lon }) },
  ]),
  stores: toCsv(
    shops.map((shop) => ({
      "Store Number": shop.id,
      Borough: shop.borough,
      Priority: shop.isPriority ? "Yes" : "No",
      ...toPosition(shop),
    })),
  ),
};
