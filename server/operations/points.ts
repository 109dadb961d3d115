import type { POINT_CONTRACTS } from "@/lib/contracts/points";
import { addPoint, changePoint, readPoint, removePoint } from "../datasets/edit-point";
import type { Handlers } from "./handler";

export const POINT_HANDLERS: Handlers<keyof typeof POINT_CONTRACTS> = {
  addPoint: (input, { requestId }) => addPoint(input, requestId),
  point: (ref) => readPoint(ref),
  changePoint: (change, { requestId }) => changePoint(change, requestId),
  removePoint: async (ref, { requestId }) => ({ revision: (await removePoint(ref, requestId)).revision }),
};
