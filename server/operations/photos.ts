import type { PHOTO_CONTRACTS } from "@/lib/contracts/photos";
import { loadBillboardPhoto } from "../photos/load-billboard-photo";
import type { Handlers } from "./handler";

export const PHOTO_HANDLERS: Handlers<keyof typeof PHOTO_CONTRACTS> = {
  billboardPhoto: (request, { signal }) => loadBillboardPhoto(request, signal),
};
