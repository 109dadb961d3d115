/** Where an address begins. One inside another, as in `?src=https://…`, follows no separator. */
const START = /(?<=^|[\s,;|"'(<[])(?=https?:\/\/|www\.)/i;
/** Up to a picture's ending, an address may hold spaces. */
const TO_PICTURE = /^[^\n\r\t"<>|]*?\.(?:jpe?g|png|webp|gif|avif)(?:[?#][^\s"<>|]*)?(?=[,;.')\]]*(?:[\s"<>|]|$))/i;
const TO_SPACE = /^[^\s"<>|]+/;
const MAX_CELL = 8000;

/** The web addresses in a vendor's photo cell, in order. A file's name is not one. */
export function readPhotoAddresses(cell = ""): string[] {
  return cell
    .slice(0, MAX_CELL)
    .split(START)
    .filter((piece) => /^(https?:\/\/|www\.)/i.test(piece))
    .flatMap((piece) => {
      const [written = ""] = TO_PICTURE.exec(piece) ?? TO_SPACE.exec(piece) ?? [];
      const address = written.replace(/[,;.')\]]+$/, "").replace(/^www\./i, "https://www.");
      try {
        return toFileAddress(new URL(address)).href;
      } catch {
        return [];
      }
    });
}

/** A share link opens a page about the file, and not the file. */
function toFileAddress(url: URL): URL {
  if (/^(www\.)?dropbox\.com$/.test(url.hostname)) {
    url.searchParams.delete("dl");
    url.searchParams.set("raw", "1");
  }
  const id = /\/file\/(?:u\/\d+\/)?d\/([\w-]+)/.exec(url.pathname)?.[1] ?? url.searchParams.get("id");
  if (url.hostname !== "drive.google.com" || !id) return url;
  const resourcekey = url.searchParams.get("resourcekey");
  const query = new URLSearchParams({ export: "download", id, ...(resourcekey && { resourcekey }) });
  return new URL(`https://drive.google.com/uc?${query}`);
}
