import { readPictureKey } from "./map-key";
import { css, type Palette } from "./palette";

export interface Slide {
  title: string;
  subtitle: string;
  isSynthetic: boolean;
  credit: string | undefined;
}

export const SLIDE_WIDTH = 1920;
const [WIDTH, HEIGHT, MARGIN, HEADER, FOOTER] = [SLIDE_WIDTH, 1080, 56, 176, 84];
const [KEY_FONT, KEY_GAP] = ["500 20px", 54];

/** Saves the map as a 16:9 PNG under a title and above a key. */
export async function saveSlide(
  map: HTMLCanvasElement,
  mapCredit: string,
  { title, subtitle, isSynthetic, credit }: Slide,
  palette: Palette,
): Promise<void> {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const write = (text: string, x: number, y: number, font: string, alpha = 1, width = WIDTH - 2 * MARGIN): void => {
    Object.assign(context, {
      font: `${font} "Inter Variable", sans-serif`,
      fillStyle: css(palette.ink),
      globalAlpha: alpha,
    });
    context.fillText(text, x, y, width);
    context.globalAlpha = 1;
  };
  context.fillStyle = css(palette.paper);
  context.fillRect(0, 0, WIDTH, HEIGHT);

  const room = HEIGHT - HEADER - FOOTER;
  // The whole view, or the picture would lack places that its title counts.
  const scale = Math.min(WIDTH / map.width, room / map.height);
  const [mapWidth, mapHeight] = [scale * map.width, scale * map.height];
  context.drawImage(map, (WIDTH - mapWidth) / 2, HEADER + (room - mapHeight) / 2, mapWidth, mapHeight);

  write(title, MARGIN, 86, "600 50px");
  write(subtitle, MARGIN, 138, "400 28px", 0.7);
  const key = readPictureKey(map);
  context.font = `${KEY_FONT} "Inter Variable", sans-serif`;
  const widths = key.map(({ label }) => context.measureText(label).width);
  // Long names are squeezed, so that no entry runs off the picture.
  const squeeze = Math.min(
    1,
    (WIDTH - 2 * MARGIN - KEY_GAP * key.length) / widths.reduce((sum, width) => sum + width, 0),
  );
  let x = MARGIN;
  for (const [index, { label, colour, isHollow }] of key.entries()) {
    const width = squeeze * (widths[index] ?? 0);
    context.beginPath();
    context.arc(x + 10, HEIGHT - 50, isHollow ? 7 : 9, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: css(colour), strokeStyle: css(colour), lineWidth: 4 });
    context[isHollow ? "stroke" : "fill"]();
    write(label, x + 27, HEIGHT - 43, KEY_FONT, 1, width);
    x += KEY_GAP + width;
  }
  context.textAlign = "right";
  write(
    [isSynthetic && "Synthetic demo data", credit, mapCredit].filter(Boolean).join(" · "),
    WIDTH - MARGIN,
    HEIGHT - 14,
    "400 15px",
    0.7,
  );

  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) return;
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: `${title}.png`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
