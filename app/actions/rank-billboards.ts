"use server";

import type { Input, Output } from "@/lib/contracts";
import type { Outcome } from "@/lib/refusal";
import { runForPage } from "@/server/http/run-for-page";

export async function rankBillboards(input: Input<"rank">): Promise<Outcome<Output<"rank">>> {
  return runForPage("rank", input);
}
