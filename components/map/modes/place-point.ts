import type { Mode } from "./mode";

/** A click moves the point that is being added or changed. Only its card leaves this, since it holds what was typed. */
export const placePoint: Mode = {
  isActive: ({ editor }) => !!editor.draft,
  cursor: "crosshair",
  click: ({ point }, { editor }) => editor.moveTo(point),
};
