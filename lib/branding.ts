import { z } from "zod";
import { boundedText } from "./bounded-text";

const MAX_LOGO_MB = 5;

const logoSchema = z.object({ png: z.string().describe("In base64."), width: z.int(), height: z.int() });
export type Logo = z.infer<typeof logoSchema>;

/** How the team signs its proposals and links. */
export const brandingSchema = z.object({ name: z.string(), logo: logoSchema.optional() });
export type Branding = z.infer<typeof brandingSchema>;

export const brandingChangeSchema = z.object({
  name: boundedText("The team's name", 100).optional(),
  logo: z
    .base64("A logo is a picture in base64.")
    .max((4 / 3) * MAX_LOGO_MB * 2 ** 20, `A logo has at most ${MAX_LOGO_MB} MB.`)
    .nullable()
    .optional()
    .describe("A PNG, JPEG, WebP, GIF or AVIF picture in base64. Null removes it."),
});
export type BrandingChange = z.infer<typeof brandingChangeSchema>;
