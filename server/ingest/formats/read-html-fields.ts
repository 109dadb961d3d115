import { decodeHTML } from "entities";

/** The rows of name and value that ArcGIS writes as a placemark's description. None if it is not such a table. */
export function readHtmlFields(html: string): [name: string, value: string][] {
  const fields = html
    .split(/<tr\b[^<>]*>/i)
    .slice(1)
    .flatMap((row): [string, string][] => {
      const [name, value, ...more] = (row.split(/<\/tr>/i, 1)[0] ?? "")
        .split(/<t[dh]\b[^<>]*>/i)
        .slice(1)
        .map(dropTags);
      return name && value !== undefined && more.length === 0 ? [[name.replace(/:$/, ""), value]] : [];
    });
  return fields.length > 1 ? fields : [];
}

function dropTags(html: string): string {
  const text = decodeHTML(html.replace(/<br\b[^<>]*>/gi, " ").replace(/<[^<>]*>/g, "")).trim();
  return text === "<Null>" ? "" : text;
}
