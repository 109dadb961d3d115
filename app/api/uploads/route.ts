import { type UploadReceipt, uploadSchema } from "@/lib/import-preview";
import { jsonRoute, reply } from "@/server/http/reply";
import { guessKind } from "@/server/ingest/preview-file";
import { discardUpload, keepUpload, receiveFile, withUpload } from "@/server/ingest/uploads";

export function POST(request: Request): Promise<Response> {
  return reply(request, async (): Promise<UploadReceipt> => {
    const upload = keepUpload(await receiveFile(new URL(request.url).searchParams.get("name") ?? "", request));
    return { upload, kind: await withUpload(upload, guessKind) };
  });
}

export const DELETE = jsonRoute(uploadSchema, async ({ upload }) => {
  discardUpload(upload);
  return null;
});
