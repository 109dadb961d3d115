import { css, type Palette } from "./palette";

export interface Slide {
  title: string;
  subtitle: string;
  key: { label: string; colour: string; isHollow?: boolean }[];
  isSynthetic: boolean;
}

export const SLIDE_WIDTH = 1920;
const [WIDTH, HEIGHT, MARGIN, HEADER, FOOTER] = [SLIDE_WIDTH, 1080, 56, 176, 84];

/** Saves the map as a 16:9 PNG under a title and above a key. */
export async function saveSlide(
  map: HTMLCanvasElement,
  credit: string,
  { title, subtitle, key, isSynthetic }: Slide,
  palette: Palette,
): Promise<void> {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const write = (text: string, x: number, y: number, font: string, alpha = 1): number => {
    Object.assign(context, {
      font: `${font} "Inter Variable", sans-serif`,
      fillStyle: css(palette.ink),
      globalAlpha: alpha,
    });
    context.fillText(text, x, y, WIDTH - 2 * MARGIN);
    context.globalAlpha = 1;
    return context.measureText(text).width;
  };
  context.fillStyle = css(palette.paper);
  context.fillRect(0, 0, WIDTH, HEIGHT);

  const room = HEIGHT - HEADER - FOOTER;
  const scale = Math.max(WIDTH / map.width, room / map.height);
  context.drawImage(
    map,
    (map.width - WIDTH / scale) / 2,
    (map.height - room / scale) / 2,
    WIDTH / scale,
    room / scale,
    0,
    HEADER,
    WIDTH,
    room,
  );

  write(title, MARGIN, 86, "600 50px");
  write(subtitle, MARGIN, 138, "400 28px", 0.7);
  let x = MARGIN;
  for (const { label, colour, isHollow } of key) {
    context.beginPath();
    context.arc(x + 10, HEIGHT - 42, isHollow ? 8 : 10, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 5 });
    context[isHollow ? "stroke" : "fill"]();
    x += 68 + write(label, x + 30, HEIGHT - 34, "500 22px");
  }
  context.textAlign = "right";
  write(
    [isSynthetic && "Synthetic demo data", credit].filter(Boolean).join(" · "),
    WIDTH - MARGIN,
    HEIGHT - 35,
    "400 16px",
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
