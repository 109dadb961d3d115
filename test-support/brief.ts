import { importContent } from "./fixtures";

/** Three shops 11 km apart, and invented offers by the first two. w1 and k1 are one billboard. */
export async function importBrief(name) {
  const [walls, kiosks] = [`${name} walls`, `${name} kiosks`];
  await importContent(
    "billboards",
    walls,
    `id,name,lat,lon,reach,Weekly Rate,vendor,Production,Avails,Geopath ID,Zone
w1,Mill wall,40.701,-74,1000,100,Hush/Co,77,2027-01-01/2027-12-31,555,South
w2,Dock wall,40.801,-74,1000,200,Hush/Co,77,2027-01-01/2027-12-31,556,North
w3,Late wall,40.901,-74,1000,100,Other Co,77,2027-04-01/2027-12-31,557,North`,
    { currency: "USD", fresh: true },
  );
  await importContent(
    "billboards",
    kiosks,
    "id,lat,lon,reach,cost,Geopath ID,Zone\nk1,40.701,-74,1000,600,555,South\nk2,40.802,-74,1000,500,,North",
    { currency: "USD", fresh: true },
  );
  await importContent("places", name, "id,lat,lon,Tier\ns1,40.7,-74,Top\ns2,40.8,-74,Low\ns3,40.9,-74,Top");
  const question = { billboards: [walls, kiosks], places: name, radiusM: 1000, start: "2027-03-01", weeks: 8 };
  const brief = {
    ...question,
    budget: 5000,
    priority: [{ column: "Tier", operator: "=", value: "Top" }],
    leastRules: [{ column: "Tier", operator: "=", value: "Low", least: 1 }],
    spendRules: [{ column: "Zone", operator: "=", value: "North", bound: "min", percent: 20 }],
  };
  return { walls, kiosks, question, brief };
}
