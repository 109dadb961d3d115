import { AmbiguousFile } from "../ambiguity";
import { splitWords } from "../columns/header-words";
import { correctPatch } from "./find-strays";
import { measureNearestKm, type Patch } from "./square-counts";

const GERMAN = /\b(breite|breitengrad|lange|laenge|langengrad|laengengrad|koordinaten?|standort|ort|stadt|preis|plz)\b/;
const ROMANCE =
  /\b(latitud|longitud|latitudine|longitudine|coordenadas?|coordonnees|nombre|nome?|ciudad|cidade|ville|citta|precio|preco|prix|prezzo|direccion|ubicacion|endereco|indirizzo|clave|codigo)\b/;
const NEIGHBOUR_KM = 300;

/** Germany, Austria and Switzerland. Their mirror is nearly all ocean. */
const isInGermanLands = ({ south, north, west, east }: Patch): boolean =>
  south >= 45.5 && north <= 55.2 && west >= 5.8 && east <= 17.5;

/** Which way O points, given the rows that have it, read as west, and the others. Throws unless the evidence agrees. */
export function settleLetterO(asWest: Patch[], others: Patch[], headers: string[]): "west" | "east" {
  const asEast = asWest.map((patch) => correctPatch(patch, "the longitude's sign changed"));
  const hasNeighbours = (patches: Patch[]): boolean =>
    patches.slice(0, 100).some((patch) => measureNearestKm(patch, others) < NEIGHBOUR_KM);
  const [isNearWest, isNearEast] = [hasNeighbours(asWest), hasNeighbours(asEast)];
  const words = headers.map(splitWords).join(" ");
  const forWest = ROMANCE.test(words) || (isNearWest && !isNearEast);
  const forEast = GERMAN.test(words) || (isNearEast && !isNearWest) || asEast.every(isInGermanLands);
  if (forWest !== forEast) return forWest ? "west" : "east";
  throw new AmbiguousFile({
    question:
      "Longitudes are marked O, which is west in Spanish, Portuguese, French and Italian, but east in German. Which is it here?",
    choices: [
      { label: "O is west", options: { letterO: "west" } },
      { label: "O is east", options: { letterO: "east" } },
    ],
  });
}
