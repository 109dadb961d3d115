import type { Field, OfferField } from "@/lib/fields";
import { foldLabel } from "@/lib/fold-label";

/** A header as lower-case words: "Store_Lat2" gives "store lat 2", and "Unit #" gives "unit #". */
export function splitWords(header: string): string {
  const spaced = header
    .slice(0, 200)
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, " ")
    .replace(/[#%]/g, " $& ");
  return foldLabel(spaced.replace(/[^\p{L}\p{M}\p{N}#%]+/gu, " "));
}

export const any = (words: string): RegExp => new RegExp(`(^| )(${words})( |$)`);
const only = (words: string): RegExp => new RegExp(`^(${words})$`);

export const LAT_WORD = any("lat|latitude|lattitude|latitud|latitudine|breite|breitengrad");
export const LON_WORD = any(
  "lon|lng|long|longitude|longtitude|longitud|longitudine|lange|laenge|langengrad|laengengrad",
);
export const POINT_WORD = any(
  "geometry|geom|wkt|point|coordinates?|coords?|coordonnees|position|gps|geolocation|geopoint|latlon|latlng|latlong|lonlat|lnglat",
);
export const X_WORD = any("x|xcoord|easting");
export const Y_WORD = any("y|ycoord|northing");
export const CURRENCY_WORD = only("currency|currency code|ccy|devise|wahrung");

type NamedField = Exclude<Field, OfferField>;
const ID = "id|#|no|nr|num|number|code|ref|reference";
const AUDIENCE = "reach|impressions?|imps?|impacts?|contacts?|audience|kontakte";

/** For each field, its headers from likeliest to least, the words that rule a header out, and those that put it last. */
export const HEADER_RULES: Record<NamedField, { likely: RegExp[]; never?: RegExp; doubtful?: RegExp }> = {
  id: {
    likely: [
      only("id"),
      any(
        `(inventory|panel|unit|site|store|shop|frame|face|asset|shelter|billboard|board|screen|place|location|outlet|branch) ?(${ID})`,
      ),
      only("placekey|uid|uuid|guid|gers id|identifier|#|ref|reference|code|panel|unit|code etablissement"),
      any("spot id|id"),
    ],
    never: any("brand|category|vendor id|market|city|state|country|zip|phone|dma"),
  },
  name: {
    likely: [
      only("name|names primary|title|nom|nombre|appellation officielle"),
      any("(store|site|location|place|shop|business|screen|panel|unit|school) name"),
      only("street address|address|location description|adresse"),
      only("description|location"),
    ],
  },
  market: {
    likely: [
      only("market|market name"),
      any("dma name"),
      only("dma|city|town|locality|borough|boro name|commune|ville|stadt"),
    ],
  },
  reach: {
    likely: [
      only("reach"),
      new RegExp(`^(?=.*\\b(weekly|(?<!\\d )(1 )?(week|wk))\\b).*\\b(${AUDIENCE})\\b`),
      any(AUDIENCE),
    ],
    never: any("%|pct|percent|frequency|grp|trp|cpm|cost|price|rate|name|email|phone|person|type|index|contact"),
    doubtful: any("target|campaign|flight"),
  },
  cost: {
    likely: [
      only("cost"),
      any("negotiated"),
      any("net (media )?(rate|cost|price)"),
      any("rate card|ratecard"),
      any("cost|price|rate|prix|preis|precio|tarif"),
    ],
    // "Production cost" is no rate, but "Rate excl. production" is.
    never: any(
      "%|cpm|cpt|thousand|min|minute|hour|second|play|spot|impressions?|currency|type|level|range|frame|refresh|(?<!(ex|excl|excluding|inc|incl|including|plus|before) )(production|install|installation|print|printing|posting|vinyl|extension|tax|vat)",
    ),
    doubtful: /^(?!.*\b(week|weekly|weeks|wk|month|monthly|day|daily)\b).*\b(total|campaign|flight)\b/,
  },
  format: {
    likely: [only("format|format name|media type|media format|media"), only("(unit|panel|product|display) type|type")],
  },
  vendor: {
    likely: [only("vendor|vendor name|plant operator|publisher|media owner"), only("operator|owner|supplier|plant")],
  },
  brand: { likely: [only("brand|brands|brand name|brand names primary"), only("chain|chain name|enseigne|marke")] },
  category: {
    likely: [
      only("category|top category|basic category"),
      only("categories primary|taxonomy primary|fsq category labels|categories|category name|amenity|nature|type"),
    ],
  },
};
