import type { Mode } from "./mode";

const MAX_CORNERS = 200;

/** Each click adds a corner to the area that will limit the search. */
export const drawArea: Mode = {
  isActive: ({ areaTool }) => !!areaTool.draft,
  cursor: "crosshair",
  click({ at }, { areaTool: { draft, change } }) {
    if (draft) change({ ...draft, corners: [...draft.corners, at].slice(0, MAX_CORNERS) });
  },
  leave: ({ areaTool }) => areaTool.change(undefined),
};
