/** The cell of a radius column that stops a search. */
export interface RadiusCellFault {
  header: string;
  id: string;
  cell: string;
}

/** How its refusal begins. */
export const describeRadiusCell = ({ header, id, cell }: RadiusCellFault): string =>
  `In the column "${header}", the place "${id}" has "${cell.slice(0, 60)}".`;

/** Only a refusal's message reaches the screen, which offers to correct the cell. */
export function findRadiusCell(message: string): RadiusCellFault | undefined {
  const [, header, id = "", cell = ""] =
    /^In the column "(.*?)", the place "(.*?)" has "(.*?)"\. /s.exec(message) ?? [];
  return header === undefined ? undefined : { header, id, cell };
}
