export const TREE_TABLES = ["rows", "nodes"] as const;
export const TREE_DICTIONARIES = ["row", "node", "root", "key"] as const;
export type TreePart = (typeof TREE_TABLES)[number] | (typeof TREE_DICTIONARIES)[number];

/** A tree is derived from its version's rows, so a new layout needs only a new letter here. */
const LAYOUT = "a";

export const treeName = (version: number, part: TreePart): string => `tree_${version}_${LAYOUT}_${part}`;
