const [WIDTH, HEIGHT, GROUND] = [640, 360, 300];
const STEEL = "#39425a";

const LIGHTS = [
  { sky: "#8fc3ee", haze: "#e9f4fb", far: "#bdd3e8", near: "#9db7d3", leaf: "#5f9e85" },
  { sky: "#9aa6e6", haze: "#ffe3c9", far: "#d5bfd6", near: "#ae9fc6", leaf: "#5d8a86" },
  { sky: "#86ccd6", haze: "#f6f5df", far: "#b9d8d5", near: "#94bbc0", leaf: "#58966f" },
] as const;
type Light = (typeof LIGHTS)[number];
const INKS = ["#5b2fc9", "#00707a", "#c2410c", "#be185d", "#1d4ed8"];

const box = (x: number, y: number, width: number, height: number, fill: string, round = 0): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${round}" fill="${fill}"/>`;
const disc = (x: number, y: number, radius: number, fill: string): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
const repeat = (count: number, draw: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => draw(index)).join("");

/** A framed face with an invented poster on it. */
function drawFace(x: number, y: number, width: number, height: number, ink: string): string {
  const isTall = height > width;
  const size = isTall ? width / 5.2 : Math.min(height / 3, width / 12);
  const lines = isTall ? ["Your", "ad here"] : ["Your ad here"];
  const top = isTall ? size * 1.7 : height / 2 + size / 3;
  return `${box(x - 5, y - 5, width + 10, height + 10, STEEL, 4)}
    <svg x="${x}" y="${y}" width="${width}" height="${height}">${box(0, 0, width, height, ink)}
    ${disc(width * 0.9, height * 0.85, Math.min(width, height) * 0.62, "#ffffff30")}
    ${disc(width * 0.86, height * 0.76, Math.min(width, height) * 0.3, "#ffd166")}
    ${repeat(lines.length, (line) => `<text x="${width * 0.08}" y="${top + line * size * 1.15}" font-size="${size}" font-weight="700" fill="#fff">${lines[line]}</text>`)}</svg>`;
}

function drawStreet({ sky, haze, far, near, leaf }: Light, seed: number): string {
  const drawBlocks = (fill: string, width: number, tallest: number): string =>
    repeat(Math.ceil(WIDTH / width), (index) => {
      const height = tallest * (0.35 + (0.65 * (((index + (seed % 97)) ** 2 * 7 + width) % 11)) / 10);
      return box(index * width, GROUND - height, width - 4, height, fill);
    });
  const drawTree = (x: number): string =>
    box(x - 3, 262, 6, 40, STEEL) + disc(x, 244, 26, leaf) + disc(x - 17, 259, 16, leaf) + disc(x + 18, 258, 17, leaf);
  return `<linearGradient id="sky" x2="0" y2="1"><stop stop-color="${sky}"/><stop offset=".8" stop-color="${haze}"/></linearGradient>
    ${box(0, 0, WIDTH, HEIGHT, "url(#sky)")}${disc(575, 58, 26, "#ffffffb0")}
    ${drawBlocks(far, 46, 170)}${drawBlocks(near, 68, 100)}${drawTree(48)}${drawTree(596)}
    ${box(0, GROUND, WIDTH, 12, "#d5d9e2")}${box(0, GROUND + 12, WIDTH, 48, "#566079")}
    ${repeat(8, (index) => box(14 + index * 84, 336, 40, 3, "#ffffff90"))}`;
}

const drawLobby = ({ sky, haze, leaf }: Light): string =>
  `${box(0, 0, WIDTH, HEIGHT, "#ece7e0")}${box(0, GROUND, WIDTH, 60, "#c4b29d")}
  ${repeat(2, (index) => box(26 + index * 62, 50, 56, 200, sky, 3) + box(26 + index * 62, 180, 56, 70, `${haze}90`))}
  ${box(230, 262, 220, 14, STEEL, 5)}${box(248, 276, 8, 32, STEEL)}${box(424, 276, 8, 32, STEEL)}
  ${disc(566, 222, 28, leaf)}${disc(548, 246, 18, leaf)}${disc(585, 245, 18, leaf)}${box(546, 262, 40, 48, "#a8674a", 5)}`;

const drawBulletin = (ink: string): string =>
  box(308, 180, 24, 122, STEEL) + box(100, 190, 440, 6, STEEL) + drawFace(110, 58, 420, 122, ink);

const STRUCTURES: Record<string, (ink: string) => string> = {
  "Digital billboard": (ink) =>
    box(300, 180, 40, 122, STEEL) + box(104, 44, 432, 156, "#171b24", 10) + drawFace(120, 60, 400, 124, ink),
  Poster: (ink) => repeat(3, (leg) => box(205 + leg * 110, 230, 10, 72, STEEL)) + drawFace(170, 96, 300, 136, ink),
  "Street furniture": (ink) =>
    `${box(170, 116, 200, 170, "#ffffff70")}${repeat(2, (post) => box(166 + post * 102, 112, 6, 190, STEEL))}
    ${box(148, 100, 356, 14, STEEL, 7)}${box(190, 258, 150, 8, STEEL, 4)}${box(374, 286, 108, 16, STEEL)}
    ${drawFace(374, 122, 108, 162, ink)}`,
  Transit: (ink) =>
    `${box(90, 150, 460, 166, "#f8fafc", 20)}${repeat(6, (pane) => box(108 + pane * 62, 168, 54, 48, "#5b7196", 6))}
    ${box(486, 168, 48, 128, "#5b7196", 6)}${drawFace(196, 232, 232, 54, ink)}
    ${repeat(2, (axle) => disc(152 + axle * 306, 316, 22, "#171b24") + disc(152 + axle * 306, 316, 9, "#d5d9e2"))}`,
  "Indoor screen": (ink) => drawFace(200, 66, 280, 158, ink),
};

/** An SVG picture of a billboard of that format, which says that it is synthetic. It holds no stored text. */
export function drawBillboard(format: string, seed: number): string {
  const light = LIGHTS[seed % LIGHTS.length] as Light;
  const drawStructure = (Object.hasOwn(STRUCTURES, format) && STRUCTURES[format]) || drawBulletin;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${2 * WIDTH}" height="${2 * HEIGHT}" font-family="system-ui, sans-serif">
    ${format === "Indoor screen" ? drawLobby(light) : drawStreet(light, seed)}
    ${drawStructure(INKS[seed % INKS.length] as string)}
    ${box(10, 8, 232, 32, "#171b24cc", 16)}
    <text x="126" y="31" font-size="20" text-anchor="middle" fill="#fff">Synthetic illustration</text></svg>`;
}
