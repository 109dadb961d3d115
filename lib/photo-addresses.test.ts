import { expect, test } from "vitest";
import { readPhotoAddresses } from "./photo-addresses";

const [A, B] = ["https://v.example/a.jpg", "http://v.example/b.png"];

test.each([
  [` ${A} `, [A]],
  ...[" ", ",", ", ", ";", "|", "\n", " and "].map((between) => [A + between + B, [A, B]]),
  [`North: ${A} (by day), <${B}>.`, [A, B]],
  [`=HYPERLINK("${A}","Photo")`, [A]],
  ["https://v.example/Main St 12 (north).JPG by night", ["https://v.example/Main%20St%2012%20(north).JPG"]],
  ["https://v.example/photo?id=7 north face", ["https://v.example/photo?id=7"]],
  ["https://v.example/w_300,h_200/a.jpg?sig=1", ["https://v.example/w_300,h_200/a.jpg?sig=1"]],
  [`https://v.example/fit?src=${A}`, [`https://v.example/fit?src=${A}`]],
  ["www.v.example/a.jpg", ["https://www.v.example/a.jpg"]],
  ["https://www.dropbox.com/scl/fi/x/a.jpg?rlkey=k&dl=0", ["https://www.dropbox.com/scl/fi/x/a.jpg?rlkey=k&raw=1"]],
  [
    "https://drive.google.com/file/d/1a-B_c/view?usp=sharing",
    ["https://drive.google.com/uc?export=download&id=1a-B_c"],
  ],
  ["drive: https://drive.google.com/open?id=1a", ["https://drive.google.com/uc?export=download&id=1a"]],
  ...["", "IMG_0042.jpg", "photos/a.jpg", "C:\\a.jpg", "file:///a.jpg", "data:image/png,x", "https://"].map((cell) => [
    cell,
    [],
  ]),
])("%j holds %j", (cell, addresses) => {
  expect(readPhotoAddresses(cell)).toEqual(addresses);
});
