import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { FILE_FORMATS, useImporter } from "./importer-context";

export function ImportButton({ className }: { className: string }): ReactNode {
  const { chooseFiles } = useImporter();
  return (
    <button type="button" className={className} title={FILE_FORMATS} onClick={() => chooseFiles()}>
      <FileUp className="size-3.5" /> Import files
    </button>
  );
}
