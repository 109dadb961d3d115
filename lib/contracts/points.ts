import { z } from "zod";
import { DEMO_NAME } from "../dataset";
import { newPointSchema, pointChangeSchema, pointRefSchema, pointSchema } from "../point";
import { stampSchema } from "../team";
import type { Contract } from "./contract";

const editSchema = z.object({
  key: z.int().describe("The row's key. Every change gives a new one."),
  revision: z.int().describe("How many edits the dataset has now had."),
});
const KIOSK = { kind: "billboards", name: DEMO_NAME };

export const POINT_CONTRACTS = {
  addPoint: {
    permission: "write",
    route: { method: "POST", path: "/v1/points", takes: "json" },
    input: newPointSchema,
    output: editSchema,
    docs: {
      summary: "Add a point",
      description: "Adds one billboard or place, whose id the dataset does not have yet. The next search finds it.",
      example: { ...KIOSK, point: { id: "K1", lat: 40.7512, lon: -73.9803, reach: 20_000, cost: 900 } },
    },
  },
  point: {
    permission: "read",
    route: { method: "GET", path: "/v1/points", takes: "query" },
    input: pointRefSchema,
    output: z.object({
      key: editSchema.shape.key,
      point: pointSchema,
      edited: stampSchema.optional().describe("Who last added or changed it by hand, and when."),
    }),
    docs: {
      summary: "Read a point",
      description: "One billboard or place in full, by its id or its key.",
      example: { ...KIOSK, id: "K1" },
    },
  },
  changePoint: {
    permission: "write",
    route: { method: "PATCH", path: "/v1/points", takes: "json" },
    input: pointChangeSchema,
    output: editSchema,
    docs: {
      summary: "Change a point",
      description: "Changes the fields that are given, and keeps the others.",
      example: { ...KIOSK, id: "K1", point: { cost: 750 } },
    },
  },
  removePoint: {
    permission: "write",
    route: { method: "DELETE", path: "/v1/points", takes: "query" },
    input: pointRefSchema,
    output: editSchema.pick({ revision: true }),
    docs: {
      summary: "Remove a point",
      description: "Takes one billboard or place out of its dataset.",
      example: { ...KIOSK, id: "K1" },
    },
  },
} satisfies Record<string, Contract>;
