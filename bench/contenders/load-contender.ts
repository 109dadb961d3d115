import { say } from "../say";
import { startPublished } from "./clickhouse";
import type { Contender, StartContender } from "./contender";
import { startMongodb } from "./mongodb";
import { startPostgis } from "./postgis";
import { startRedis } from "./redis";

const CONTENDERS = {
  "Published query": startPublished,
  PostGIS: startPostgis,
  Redis: startRedis,
  MongoDB: startMongodb,
} satisfies Record<string, StartContender>;
export type ContenderName = keyof typeof CONTENDERS;

const loaded = new Map<ContenderName, Promise<Contender | string>>();

/** A contender with the demo's points, or why it cannot run. It stays until this process ends, for other parts to use. */
export function loadContender(name: ContenderName): Promise<Contender | string> {
  if (!loaded.has(name)) say(`Loading ${name}…`);
  const contender = loaded.get(name) ?? CONTENDERS[name]().catch((error) => `it did not load (${error})`);
  loaded.set(name, contender);
  return contender;
}
