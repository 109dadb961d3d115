// Searches walk trees of cells, which are made from the rows when they are needed.
export const treesSchema = ["DROP TABLE IF EXISTS billboard_cells SYNC"];
