import type { Branding, BrandingChange } from "@/lib/branding";
import { shrinkLogo } from "../photos/shrink-logo";
import { commit } from "../records/commit";
import { type Records, readRecords } from "../records/read-records";

const findBranding = (records: Records): Branding => records.get("branding", "team") ?? { name: "" };

export const readBranding = async (): Promise<Branding> => findBranding(await readRecords());

export async function changeBranding({ name, logo }: BrandingChange, requestId?: string): Promise<Branding> {
  const shrunk = typeof logo === "string" ? await shrinkLogo(Buffer.from(logo, "base64")) : undefined;
  await commit((records, write) => {
    const was = findBranding(records);
    write.put("branding", "team", { name: name ?? was.name, logo: logo === undefined ? was.logo : shrunk });
    write.log("Changed the team's name or logo");
  }, requestId);
  return readBranding();
}
