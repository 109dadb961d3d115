declare module "saxen" {
  export class Parser {
    on(event: "openTag", handle: (name: string, readAttributes: () => Record<string, string>) => void): this;
    on(event: "closeTag" | "text" | "cdata", handle: (value: string) => void): this;
    on(event: "error", handle: (error: Error) => void): this;
    write(xml: string): this;
    end(): void;
  }
}

declare module "shapefile/dist/shapefile.js" {
  import type { Geometry } from "geojson";
  import type { Source } from "shapefile";

  export function openShp(bytes: { read(): Promise<IteratorResult<Uint8Array>> }): Promise<Source<Geometry | null>>;
}
