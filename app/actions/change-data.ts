"use server";

import { datasetChangeSchema, datasetRefSchema } from "@/lib/dataset";
import { editRequestSchema } from "@/lib/point";
import type { Outcome } from "@/lib/refusal";
import { editPoint } from "@/server/datasets/edit-point";
import { changeDataset, deleteDataset } from "@/server/datasets/manage-dataset";
import { act } from "@/server/http/act";

export async function changeDatasetAction(input: unknown): Promise<Outcome<void>> {
  return act(datasetChangeSchema, input, changeDataset);
}

export async function deleteDatasetAction(input: unknown): Promise<Outcome<void>> {
  return act(datasetRefSchema, input, deleteDataset);
}

export async function editPointAction(input: unknown): Promise<Outcome<{ key: number }>> {
  return act(editRequestSchema, input, editPoint);
}
