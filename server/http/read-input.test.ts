import { expect, test } from "vitest";
import { z } from "zod";
import { readQuery } from "./read-input";

const schema = z.object({
  id: z.string(),
  key: z.int().optional(),
  share: z.number().default(1),
  on: z.boolean().optional(),
  list: z.array(z.number()).optional(),
});

test.each([
  ["id=007&key=007&share=-1.5e2", { id: "007", key: 7, share: -150 }],
  ["id=true&on=true", { id: "true", on: true }],
  ["on=false&list=1", { on: false, list: [1] }],
  ["key=&share=0x10&on=1", { key: "", share: "0x10", on: "1" }],
  ["key=1&key=2&other=3", { key: ["1", "2"], other: "3" }],
])("the query string %s is read as %j", (query, input) => {
  expect(readQuery(new URLSearchParams(query), schema)).toEqual(input);
});
