/** Datums within about two metres of WGS84, matched against a name in lower case with only its letters and digits. */
export const NEAR_WGS84_NAME = new RegExp(
  [
    "wgs(19)?84|worldgeodeticsystem1984|itrf|internationalterrestrial",
    "nad(19)?83|northamerican(datum)?1983|mexicoitrf",
    "etr[sf]|europeanterrestrial|euref|rgf(19)?93|reseaugeodesiquefrancais|sweref99|chtrf|rdn2008|retedinamica|irenet95|regcan",
    "gda(19)?94|gda2020|geocentricdatumofaustralia|nzgd2000|newzealandgeodeticdatum2000",
    "sirgas|sistemadereferenciageocentrico|magna|marcogeocentrico|posgar(1994|1998|2007|94|98)",
    "jgd20|japanesegeodeticdatum20|cgcs2000|china2000|korea2000|kgd2002|koreangeodeticdatum2002|twd(19)?97|taiwandatum1997",
    "hartebeesthoek|svy21|gdm2000|dgn95|turef",
  ].join("|"),
);

/** The EPSG codes of latitude and longitude on such datums. */
export const NEAR_WGS84_CODES = new Set([
  3824, 4148, 4151, 4152, 4167, 4170, 4171, 4173, 4189, 4190, 4258, 4269, 4283, 4326, 4490, 4612, 4617, 4619, 4674,
  4686, 4737, 4742, 4755, 4757, 4759, 4937, 4979, 5252, 5340, 5360, 6318, 6365, 6668, 6697, 6706, 7843, 7844, 9057,
  9777, 9782,
]);

/** For a file that gives only a code. */
export const NAMES_BY_CODE: Record<number, string> = {
  2154: "Lambert-93",
  4202: "AGD66",
  4214: "Beijing 1954",
  4230: "ED50",
  4267: "NAD27",
  4277: "OSGB36",
  4284: "Pulkovo 1942",
  4301: "Tokyo",
  4314: "DHDN",
  4610: "Xian 1980",
  4618: "SAD69",
  27700: "British National Grid",
};
