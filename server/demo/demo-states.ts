import { readFile } from "node:fs/promises";
import { param, type Sql, sql } from "../clickhouse/sql";
import { insertRows } from "../clickhouse/write";
import { createScratchTable, dropScratchTable } from "../datasets/scratch-table";
import { packagePath } from "../folders";

export interface DemoState {
  code: string;
  /** Polygons of [lon, lat] rings. */
  land: [number, number][][][];
  cities: { name: string; population: number; lat: number; lon: number }[];
}

export interface StateShare {
  code: string;
  /** Its part of the country's points; the shares sum to 1. */
  share: number;
}

/** A point draws one of its state's slots, and each city holds slots in proportion to its weight. */
const SLOTS = 20_000;

/** Shops and advertising gather in large cities a little more than people do. */
const weighCity = (city: { population: number }): number => city.population ** 1.1;
const totalWeight = (cities: DemoState["cities"]): number => cities.reduce((sum, city) => sum + weighCity(city), 0);

/** Loads the states into a table for as long as `work` runs; they are too large for query parameters. */
export async function withDemoStates<Value>(
  work: (table: Sql, states: StateShare[]) => Promise<Value>,
): Promise<Value> {
  const states: DemoState[] = JSON.parse(await readFile(packagePath("public", "basemap", "demo-states.json"), "utf8"));
  const name = await createScratchTable(sql`
    code String, land Array(Array(Array(Tuple(Float64, Float64)))), slots Array(UInt16),
    names Array(String), populations Array(Float64), lats Array(Float64), lons Array(Float64)`);
  const table = param("Identifier", name);
  try {
    await insertRows(name, states.map(toRow));
    const country = totalWeight(states.flatMap((state) => state.cities));
    return await work(
      table,
      states.map(({ code, cities }) => ({ code, share: totalWeight(cities) / country })),
    );
  } finally {
    await dropScratchTable(name);
  }
}

function toRow({ code, land, cities }: DemoState): object {
  const total = totalWeight(cities);
  return {
    code,
    land,
    slots: cities.flatMap((city, index) => Array<number>(Math.ceil((SLOTS * weighCity(city)) / total)).fill(index + 1)),
    names: cities.map((city) => `${city.name}, ${code}`),
    populations: cities.map((city) => city.population),
    lats: cities.map((city) => city.lat),
    lons: cities.map((city) => city.lon),
  };
}
